/* Photo files, always seen upright. Any thread may call these. */
#pragma once

#include <gio/gio.h>

#include "engine/image/rind-image.h"

typedef struct
{
  int width, height; /* upright */
  int orientation;   /* EXIF's, 1 to 8 */
} RindPhotoInfo;

gboolean rind_photo_has_extension (const char *name); /* of a format that Rind reads, in any case */

/* Reads no more than the header. */
gboolean rind_photo_probe (const char *path, RindPhotoInfo *info, GError **error);

/* With LEAST_SIDE above 0 the image may be smaller than the photo where that is quicker, but its long side is not
 * below LEAST_SIDE. INFO, which may be NULL, gets the full size. */
RindImage *rind_photo_load (const char *path, int least_side, RindPhotoInfo *info, GCancellable *cancellable,
                            GError **error);

/* The photos in FOLDER and its sub-folders, as paths below it, in natural order. Names with a leading dot are left out.
 */
GPtrArray *rind_photo_list (const char *folder, GCancellable *cancellable, GError **error);
