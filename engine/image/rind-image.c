/* Images, and the changes that only move or scale their values. */
#include "engine/image/rind-image.h"

#include <string.h>
#include <sys/mman.h>

#define TURN_BLOCK 64             /* pixels a side: a block's rows stay in the cache while it is transposed */
#define PARALLEL_PIXELS (1 << 18) /* below this, waking threads costs more than it saves */
#define HUGE_PAGE_SIZE (2 << 20)
#define HUGE_IMAGE_SIZE (32 << 20) /* from here on, malloc always asks the kernel for fresh pages */

/* An orientation as what is done to an upright pixel's place to find the stored one: mirror, then transpose. */
typedef struct
{
  gboolean mirrors_x, mirrors_y, transposes;
} Turn;

static const Turn turns[] = {
  [1] = { FALSE, FALSE, FALSE }, [2] = { TRUE, FALSE, FALSE }, [3] = { TRUE, TRUE, FALSE },
  [4] = { FALSE, TRUE, FALSE },  [5] = { FALSE, FALSE, TRUE }, [6] = { TRUE, FALSE, TRUE },
  [7] = { TRUE, TRUE, TRUE },    [8] = { FALSE, TRUE, TRUE },
};

RindImage *
rind_image_try_new (int width, int height)
{
  g_return_val_if_fail (width > 0 && height > 0, NULL);

  gsize size = (gsize) 3 * width * height;
  RindImage *image = g_try_malloc (sizeof *image + size + 1); /* a spare byte, so that any pixel can be read as four */

  if (image == NULL)
    return NULL;
  if (size >= HUGE_IMAGE_SIZE) /* faulting in small pages would take a third as long as decoding a JPEG into them */
    madvise ((guint8 *) image + -(gsize) image % HUGE_PAGE_SIZE, size - HUGE_PAGE_SIZE, MADV_HUGEPAGE);
  *image = (RindImage){ .width = width, .height = height, .pixels = (guint8 *) (image + 1) };
  g_atomic_ref_count_init (&image->references);
  return image;
}

RindImage *
rind_image_new (int width, int height)
{
  RindImage *image = rind_image_try_new (width, height);

  if (image == NULL)
    g_error ("no memory for an image of %d by %d pixels", width, height);
  return image;
}

RindImage *
rind_image_ref (const RindImage *image)
{
  RindImage *shared = (RindImage *) image;

  g_atomic_ref_count_inc (&shared->references);
  return shared;
}

void
rind_image_unref (RindImage *image)
{
  if (g_atomic_ref_count_dec (&image->references))
    g_free (image);
}

static gsize
count_pixels (const RindImage *image)
{
  return (gsize) image->width * image->height;
}

RindImage *
rind_image_crop (const RindImage *image, RindRegion region)
{
  g_return_val_if_fail (region.x >= 0 && region.x + region.width <= image->width, NULL);
  g_return_val_if_fail (region.y >= 0 && region.y + region.height <= image->height, NULL);

  if (region.width == image->width && region.height == image->height)
    return rind_image_ref (image);

  RindImage *part = rind_image_new (region.width, region.height);

  for (int y = 0; y < region.height; y++)
    memcpy (rind_image_get_pixel (part, 0, y), rind_image_get_pixel (image, region.x, region.y + y), 3 * region.width);
  return part;
}

RindRegion
rind_region_unorient (RindRegion region, int width, int height, int orientation)
{
  Turn turn = turns[orientation];

  if (turn.mirrors_x)
    region.x = width - region.x - region.width;
  if (turn.mirrors_y)
    region.y = height - region.y - region.height;
  return turn.transposes ? (RindRegion){ region.y, region.x, region.height, region.width } : region;
}

/* Four bytes move faster than three, and the next pixel overwrites the one too many. */
static void
gather (const guint8 *from, gssize step, int n_pixels, guint8 *to)
{
#pragma GCC unroll 4
  for (int i = 1; i < n_pixels; i++, from += step, to += 3)
    memcpy (to, from, 4);
  memcpy (to, from, 3);
}

RindImage *
rind_image_orient (const RindImage *image, int orientation)
{
  g_return_val_if_fail (orientation >= 1 && orientation <= 8, NULL);

  if (orientation == 1)
    return rind_image_ref (image);

  Turn turn = turns[orientation];
  int width = turn.transposes ? image->height : image->width, height = turn.transposes ? image->width : image->height;
  RindImage *upright = rind_image_new (width, height);
  RindRegion corner = rind_region_unorient ((RindRegion){ 0, 0, 1, 1 }, width, height, orientation);
  const guint8 *origin = rind_image_get_pixel (image, corner.x, corner.y);
  gssize step_x = (turn.mirrors_x ? -3 : 3) * (turn.transposes ? image->width : 1);
  gssize step_y = (turn.mirrors_y ? -3 : 3) * (turn.transposes ? 1 : image->width);
  int block_width = turn.transposes ? TURN_BLOCK : width;

#pragma omp parallel for schedule(dynamic) if (count_pixels(image) >= PARALLEL_PIXELS)
  for (int top = 0; top < height; top += TURN_BLOCK)
    for (int left = 0; left < width; left += block_width)
      for (int y = top; y < MIN (top + TURN_BLOCK, height); y++)
        {
          const guint8 *from = origin + y * step_y + left * step_x;

          gather (from, step_x, MIN (block_width, width - left), rind_image_get_pixel (upright, left, y));
        }
  return upright;
}

RindImage *
rind_image_flip (const RindImage *image, gboolean horizontally, gboolean vertically)
{
  if (horizontally)
    return rind_image_orient (image, vertically ? 3 : 2);
  return rind_image_orient (image, vertically ? 4 : 1);
}

RindImage *
rind_image_brighten (const RindImage *image, double factor)
{
  if (factor == 1)
    return rind_image_ref (image);

  RindImage *brighter = rind_image_new (image->width, image->height);
  guint8 curve[256];

  for (int value = 0; value < 256; value++)
    curve[value] = CLAMP (value * factor + 0.5, 0, 255);

#pragma omp parallel for schedule(dynamic, 16) if (count_pixels(image) >= PARALLEL_PIXELS)
  for (int y = 0; y < image->height; y++)
    {
      const guint8 *from = rind_image_get_pixel (image, 0, y);
      guint8 *to = rind_image_get_pixel (brighter, 0, y);

      for (int i = 0, n = 3 * image->width; i < n; i++)
        to[i] = curve[from[i]];
    }
  return brighter;
}
