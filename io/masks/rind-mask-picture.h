/* One mask file, as the pixels of each of its foreground values. */
#pragma once

#include <gio/gio.h>

#include "engine/geometry/masks/rind-mask-scanner.h"

#define RIND_MASK_MAX_VALUES 65535
#define RIND_MASK_MAX_CHANGES 8000000 /* pixels that differ from the one above */

typedef enum
{
  RIND_PIXELS_GREY,
  RIND_PIXELS_PALETTE,
  RIND_PIXELS_COLOUR,
  RIND_PIXELS_CUT, /* binary, because lossy or soft-edged pixels were cut at half brightness */
} RindPixelKind;

typedef struct
{
  int width, height;
  RindPixelKind kind;
  int sample_size; /* bytes */
  GArray *layers;  /* RindLayer, by rising value */
  GStrv labels;    /* of the values from 1, if Rind wrote the file; else NULL */
} RindMaskPicture;

void rind_mask_picture_free (RindMaskPicture *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindMaskPicture, rind_mask_picture_free)

/* All of its foreground as one mask. */
RindMask *rind_mask_picture_unite (const RindMaskPicture *self);

/* For decoders: the bytes of row Y, asked for from the top, or NULL with ERROR set. */
typedef const guint8 *(*RindRowFunc) (int y, gpointer user_data, GError **error);

/* The picture with the size, kind and sample size of FORM, and the rows of READ_ROW. Refuses one past the limits. */
RindMaskPicture *rind_mask_picture_scan (RindMaskPicture form, const char *name, RindRowFunc read_row,
                                         gpointer user_data, GError **error);
