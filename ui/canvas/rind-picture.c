/* Carries cairo's surfaces into render nodes. */
#include "ui/canvas/rind-picture.h"

#include <math.h>

GdkTexture *
rind_picture_to_texture (cairo_surface_t *surface)
{
  int height = cairo_image_surface_get_height (surface), stride = cairo_image_surface_get_stride (surface);

  cairo_surface_flush (surface);

  g_autoptr (GBytes) pixels = g_bytes_new_with_free_func (
      cairo_image_surface_get_data (surface), (gsize) height * stride, (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (cairo_image_surface_get_width (surface), height, GDK_MEMORY_DEFAULT, pixels, stride);
}

void
rind_picture_append (GtkSnapshot *snapshot, GdkTexture *texture, double x, double y, int scale)
{
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (x, y, gdk_texture_get_width (texture), gdk_texture_get_height (texture));

  graphene_rect_scale (&bounds, 1.0F / scale, 1.0F / scale, &bounds);
  gtk_snapshot_append_texture (snapshot, texture, &bounds);
}

void
rind_picture_append_recording (GtkSnapshot *snapshot, cairo_surface_t *recording, int scale)
{
  double x, y, width, height;

  cairo_recording_surface_ink_extents (recording, &x, &y, &width, &height);
  if (width <= 0 || height <= 0)
    return;

  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, ceil (width), ceil (height));
  cairo_t *cr = cairo_create (image);

  cairo_set_source_surface (cr, recording, -x, -y);
  cairo_paint (cr);
  cairo_destroy (cr);

  g_autoptr (GdkTexture) texture = rind_picture_to_texture (image);

  rind_picture_append (snapshot, texture, x, y, scale);
}
