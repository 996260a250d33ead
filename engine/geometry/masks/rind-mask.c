/* Measures of masks, and their unions, intersections and differences. */
#include "engine/geometry/masks/rind-mask.h"

#include <string.h>

#include "engine/geometry/masks/rind-spans.h"

#define PAST_THE_END G_MAXINT64

/* Steps through a mask's inside runs. START and END count pixels in column order. */
typedef struct
{
  const guint32 *next, *last;
  gint64 start, end;
} Cursor;

static inline void
advance (Cursor *self)
{
  if (self->last - self->next < 2)
    self->start = self->end = PAST_THE_END;
  else
    {
      self->start = self->end + *self->next++;
      self->end = self->start + *self->next++;
    }
}

static inline Cursor
first_run (const RindMask *mask)
{
  Cursor cursor = { .next = mask->runs, .last = mask->runs + mask->n_runs };

  advance (&cursor);
  return cursor;
}

/* Whether RUNS are as a builder would leave them, which those of most files are. */
static gboolean
is_tidy (const guint32 *runs, int n_runs, gint64 n_pixels)
{
  guint64 total = n_runs > 0 ? runs[0] : 0;
  guint n_empty = 0;

#pragma omp simd reduction(+ : total, n_empty)
  for (int i = 1; i < n_runs; i++)
    {
      total += runs[i];
      n_empty += runs[i] == 0;
    }
  return n_empty == 0 && total == (guint64) n_pixels;
}

RindMask *
rind_mask_new (int width, int height, const guint32 *runs, int n_runs)
{
  if (n_runs > 0 && is_tidy (runs, n_runs, (gint64) width * height))
    {
      RindMask *mask = g_malloc (sizeof *mask + n_runs * sizeof *runs);

      *mask = (RindMask){ .width = width, .height = height, .n_runs = n_runs };
      g_atomic_ref_count_init (&mask->references);
      memcpy (mask->runs, runs, n_runs * sizeof *runs);
      return mask;
    }

  RindMaskBuilder builder = { .width = width, .height = height };
  Cursor run = { .next = runs, .last = runs + n_runs };

  for (advance (&run); run.start != PAST_THE_END; advance (&run))
    rind_mask_builder_add (&builder, run.start, run.end);
  return rind_mask_builder_finish (&builder);
}

RindMask *
rind_mask_ref (const RindMask *mask)
{
  RindMask *shared = (RindMask *) mask;

  g_atomic_ref_count_inc (&shared->references);
  return shared;
}

void
rind_mask_unref (RindMask *mask)
{
  if (g_atomic_ref_count_dec (&mask->references))
    g_free (mask);
}

GPtrArray *
rind_mask_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) rind_mask_unref);
}

static gboolean
have_one_size (const RindMask *a, const RindMask *b)
{
  return a->width == b->width && a->height == b->height;
}

gboolean
rind_mask_equal (const RindMask *a, const RindMask *b)
{
  return have_one_size (a, b) && a->n_runs == b->n_runs && memcmp (a->runs, b->runs, a->n_runs * sizeof *a->runs) == 0;
}

gint64
rind_mask_area (const RindMask *mask)
{
  gint64 area = 0;

  for (int i = 1; i < mask->n_runs; i += 2)
    area += mask->runs[i];
  return area;
}

RindRegion
rind_mask_region (const RindMask *mask)
{
  guint32 height = mask->height, top = height, bottom = 0, row = 0, end = 0;

  if (mask->n_runs < 2)
    return (RindRegion){ 0 };
  for (int i = 1; i < mask->n_runs; i += 2)
    {
      /* The next run mostly starts in the next column, which needs no division. */
      row += mask->runs[i - 1];
      row = row - height < height ? row - height : row % height;
      top = MIN (top, row);
      row += mask->runs[i];
      bottom = MAX (bottom, row);
      end += mask->runs[i - 1] + mask->runs[i];
    }
  if (bottom > height) /* a run goes on into another column */
    top = 0, bottom = height;

  guint32 left = mask->runs[0] / height;

  return (RindRegion){ left, top, (end - 1) / height + 1 - left, bottom - top };
}

RindBox
rind_mask_bounds (const RindMask *mask)
{
  RindRegion region = rind_mask_region (mask);

  return (RindBox){ region.x, region.y, region.x + region.width, region.y + region.height };
}

gint64
rind_mask_overlap (const RindMask *a, const RindMask *b)
{
  g_return_val_if_fail (have_one_size (a, b), 0);

  Cursor p = first_run (a), q = first_run (b);
  gint64 overlap = 0;

  while (p.start != PAST_THE_END && q.start != PAST_THE_END)
    {
      overlap += MAX (MIN (p.end, q.end) - MAX (p.start, q.start), 0);
      if (p.end < q.end)
        advance (&p);
      else
        advance (&q);
    }
  return overlap;
}

RindMask *
rind_mask_unite (const RindMask *a, const RindMask *b)
{
  g_return_val_if_fail (have_one_size (a, b), NULL);

  RindMaskBuilder builder = { .width = a->width, .height = a->height };
  Cursor p = first_run (a), q = first_run (b);

  while (MIN (p.start, q.start) != PAST_THE_END)
    {
      Cursor *earlier = p.start < q.start ? &p : &q;

      rind_mask_builder_add (&builder, earlier->start, earlier->end);
      advance (earlier);
    }
  return rind_mask_builder_finish (&builder);
}

RindMask *
rind_mask_unite_all (int width, int height, RindMask *const *masks, int n_masks)
{
  if (n_masks == 0)
    return rind_mask_builder_finish (&(RindMaskBuilder){ .width = width, .height = height });
  if (n_masks == 1)
    return rind_mask_ref (masks[0]);

  /* By halves, so that many masks do not each copy the whole union. */
  int half = n_masks / 2;
  g_autoptr (RindMask) some = rind_mask_unite_all (width, height, masks, half);
  g_autoptr (RindMask) others = rind_mask_unite_all (width, height, masks + half, n_masks - half);

  return rind_mask_unite (some, others);
}

RindMask *
rind_mask_intersect (const RindMask *a, const RindMask *b)
{
  g_autoptr (RindMask) only_a = rind_mask_subtract (a, b);

  return rind_mask_subtract (a, only_a);
}

RindMask *
rind_mask_subtract (const RindMask *a, const RindMask *b)
{
  g_return_val_if_fail (have_one_size (a, b), NULL);

  RindMaskBuilder builder = { .width = a->width, .height = a->height };
  Cursor kept = first_run (a), cut = first_run (b);

  while (kept.start != PAST_THE_END)
    {
      rind_mask_builder_add (&builder, kept.start, MIN (kept.end, cut.start));
      if (kept.end <= cut.end)
        advance (&kept);
      else
        {
          kept.start = MAX (kept.start, cut.end);
          advance (&cut);
        }
    }
  return rind_mask_builder_finish (&builder);
}
