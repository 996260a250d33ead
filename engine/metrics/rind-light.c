/* StrawSnake's poor light: large areas of shadow or of highlight. */
#include "engine/metrics/rind-light.h"

#define SHADOW_BELOW 40
#define SHADOW_SHARE 0.45
#define HIGHLIGHT_FROM 240
#define HIGHLIGHT_SHARE 0.2

gboolean
rind_light_is_poor (const RindImage *image)
{
  gsize n_pixels = (gsize) image->width * image->height;
  gsize n_shadow = 0, n_highlight = 0;

  for (const guint8 *pixel = image->pixels; pixel < image->pixels + 3 * n_pixels; pixel += 3)
    {
      int luma = (299 * pixel[0] + 587 * pixel[1] + 114 * pixel[2]) / 1000;

      n_shadow += luma < SHADOW_BELOW;
      n_highlight += luma >= HIGHLIGHT_FROM;
    }
  return n_shadow >= SHADOW_SHARE * n_pixels || n_highlight >= HIGHLIGHT_SHARE * n_pixels;
}
