/* Images as GTK's textures. */
#pragma once

#include <gtk/gtk.h>

#include "engine/image/rind-image.h"

/* Shares IMAGE's pixels. */
static inline GdkTexture *
rind_texture_new (const RindImage *image)
{
  gsize stride = 3 * (gsize) image->width;
  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (image->pixels, stride * image->height,
                                                          (GDestroyNotify) rind_image_unref, rind_image_ref (image));

  return gdk_memory_texture_new (image->width, image->height, GDK_MEMORY_R8G8B8, pixels, stride);
}
