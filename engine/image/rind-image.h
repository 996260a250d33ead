/* Upright RGB pixels in memory. */
#pragma once

#include <glib.h>

/* Three bytes a pixel, rows packed from the top. Counted by reference, from any thread; unchanged once shared. */
typedef struct
{
  int width, height;
  guint8 *pixels;
} RindImage;

RindImage *rind_image_new (int width, int height); /* the pixels are not cleared */
RindImage *rind_image_ref (const RindImage *image);
void rind_image_unref (RindImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindImage, rind_image_unref)

/* Shrinks by averaging over areas and enlarges bilinearly, as OpenCV's INTER_AREA and INTER_LINEAR do. */
RindImage *rind_image_resize (const RindImage *image, int width, int height);
