/* Masks into blocks of pixels, and from one pixel grid to another. */
#include <math.h>
#include <string.h>

#include "engine/geometry/masks/rind-spans.h"

guint8 *
rind_mask_dup_bitmap (const RindMask *mask, RindRegion region)
{
  guint8 *bitmap = g_malloc0_n (region.width, region.height);

  rind_mask_paint (mask, region, bitmap, &(guint8){ 1 }, 1);
  return bitmap;
}

static inline void
paint (const RindMask *mask, RindRegion region, guint8 *pixels, gconstpointer value, gsize pixel_size)
{
  RindSpanReader reader = { .mask = mask };

  for (RindSpan span; rind_span_reader_next (&reader, &span) && span.x - region.x < region.width;)
    {
      int x = span.x - region.x, end = MIN (span.bottom - region.y, region.height);

      for (int y = MAX (span.top - region.y, 0); x >= 0 && y < end; y++)
        memcpy (pixels + ((gsize) y * region.width + x) * pixel_size, value, pixel_size);
    }
}

void
rind_mask_paint (const RindMask *mask, RindRegion region, gpointer pixels, gconstpointer value, gsize pixel_size)
{
  /* With its size known, the copy of a pixel is a plain store. */
  switch (pixel_size)
    {
    case 1:
      paint (mask, region, pixels, value, 1);
      break;
    case 3:
      paint (mask, region, pixels, value, 3);
      break;
    default:
      paint (mask, region, pixels, value, pixel_size);
    }
}

/* The new pixels, of LIMIT, whose centres lie between the old grid lines FROM and TO. */
static void
map_range (int from, int to, double scale, double offset, int limit, int *first, int *end)
{
  double a = ceil (from * scale + offset - 0.5), b = ceil (to * scale + offset - 0.5);

  *first = CLAMP (MIN (a, b), 0, limit);
  *end = CLAMP (MAX (a, b), 0, limit);
}

static int
compare_spans (gconstpointer a, gconstpointer b)
{
  const RindSpan *p = a, *q = b;

  return p->x != q->x ? p->x - q->x : p->top - q->top;
}

RindMask *
rind_mask_transform (const RindMask *mask, int width, int height, RindPoint scale, RindPoint offset)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (RindSpan));
  RindSpanReader reader = { .mask = mask };
  RindMaskBuilder builder = { .width = width, .height = height };

  for (RindSpan old; rind_span_reader_next (&reader, &old);)
    {
      RindSpan span;
      int end;

      map_range (old.top, old.bottom, scale.y, offset.y, height, &span.top, &span.bottom);
      for (map_range (old.x, old.x + 1, scale.x, offset.x, width, &span.x, &end); span.x < end; span.x++)
        g_array_append_val (spans, span);
    }
  g_array_sort (spans, compare_spans);
  for (guint i = 0; i < spans->len; i++)
    rind_mask_builder_add_span (&builder, g_array_index (spans, RindSpan, i));
  return rind_mask_builder_finish (&builder);
}
