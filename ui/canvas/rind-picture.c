/* Carries cairo's surfaces into render nodes. */
#include "ui/canvas/rind-picture.h"

#include <math.h>

/* Not a texture: GTK 4.8's cairo renderer converts every texture in the window for each frame, in view or not. */
GskRenderNode *
rind_picture_new (cairo_surface_t *surface, int scale)
{
  float width = cairo_image_surface_get_width (surface), height = cairo_image_surface_get_height (surface);
  GskRenderNode *picture = gsk_cairo_node_new (&GRAPHENE_RECT_INIT (0, 0, width / scale, height / scale));
  cairo_t *cr = gsk_cairo_node_get_draw_context (picture);

  cairo_scale (cr, 1.0 / scale, 1.0 / scale);
  cairo_set_source_surface (cr, surface, 0, 0);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (surface);
  return picture;
}

void
rind_picture_append (GtkSnapshot *snapshot, GskRenderNode *picture, double x, double y, int scale)
{
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (x / scale, y / scale));
  gtk_snapshot_append_node (snapshot, picture);
  gtk_snapshot_restore (snapshot);
}

void
rind_picture_append_recording (GtkSnapshot *snapshot, cairo_surface_t *recording, int scale)
{
  double x, y, width, height;

  cairo_recording_surface_ink_extents (recording, &x, &y, &width, &height);
  if (width <= 0 || height <= 0)
    return;

  /* A node's bounds must be whole widget pixels. */
  width = scale * ceil (width / scale);
  height = scale * ceil (height / scale);

  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (image);

  cairo_set_source_surface (cr, recording, -x, -y);
  cairo_paint (cr);
  cairo_destroy (cr);

  GskRenderNode *picture = rind_picture_new (image, scale);

  rind_picture_append (snapshot, picture, x, y, scale);
  gsk_render_node_unref (picture);
}
