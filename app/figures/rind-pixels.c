/* Packs and unpacks cairo's pixels, whose 32 bits leave no padding in a row. */
#include "app/figures/rind-pixels.h"

cairo_surface_t *
rind_image_dup_surface (const RindImage *image)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_RGB24, image->width, image->height);
  guint32 *packed = (guint32 *) cairo_image_surface_get_data (surface);
  const guint8 *pixels = image->pixels;

  for (gsize i = 0, n = (gsize) image->width * image->height; i < n; i++)
    packed[i] = 0xffU << 24 | pixels[3 * i] << 16 | pixels[3 * i + 1] << 8 | pixels[3 * i + 2];
  cairo_surface_mark_dirty (surface);
  return surface;
}

RindImage *
rind_image_new_from_surface (cairo_surface_t *surface)
{
  RindImage *image = rind_image_new (cairo_image_surface_get_width (surface), cairo_image_surface_get_height (surface));
  const guint32 *packed = (guint32 *) cairo_image_surface_get_data (surface);
  guint8 *pixels = image->pixels;

  cairo_surface_flush (surface);
  for (gsize i = 0, n = (gsize) image->width * image->height; i < n; i++)
    for (int channel = 0; channel < 3; channel++)
      pixels[3 * i + channel] = packed[i] >> (16 - 8 * channel);
  return image;
}
