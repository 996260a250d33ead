/* Fills rings exactly as pycocotools does. It walks each edge on a grid five times finer than the pixels, and notes
 * where the walk passes the middle of a column. Here only those steps are worked out, so an edge costs the columns
 * that it crosses inside the picture, however long it is. */
#include <math.h>
#include <stdlib.h>

#include "engine/geometry/masks/rind-spans.h"

#define GRID 5
#define FARTHEST 1e9              /* pixels; beyond where pycocotools overflows */
#define STRIP_CROSSINGS (1 << 22) /* held at one time */

typedef struct
{
  gint64 x, y;
  int column; /* the first whose middle is to the right of the vertex, from 0 to the picture's width */
} Vertex;

/* The crossings of columns FIRST up to END. */
typedef struct
{
  int first, end, height;
  int *offsets; /* for each column, where its next crossing goes in ROWS */
  int *rows;
} Strip;

static gint64
to_grid (double coordinate)
{
  double near = coordinate > -FARTHEST ? MIN (coordinate, FARTHEST) : -FARTHEST;

  return (gint64) (GRID * near + 0.5);
}

/* The coordinate on an edge's shorter axis, STEP steps along its longer one. */
static inline gint64
walk (gint64 start, double slope, gint64 step)
{
  return (gint64) ((double) start + slope * (double) step + 0.5);
}

/* The last grid line before the middle of COLUMN. */
static inline gint64
middle_of (int column)
{
  return (gint64) GRID * column + 2;
}

static inline void
add_crossing (Strip *strip, int column, gint64 y)
{
  strip->rows[strip->offsets[column - strip->first]++] =
      (guint64) CLAMP (y + 2, 0, (gint64) GRID * strip->height) / GRID;
}

static void
cross_shallow_edge (Strip *strip, Vertex left, Vertex right, int first, int end)
{
  double slope = (double) (right.y - left.y) / (double) (right.x - left.x);

  /* Of the steps on either side of the middle, the higher one counts. */
  for (int column = first; column < end; column++)
    add_crossing (strip, column, walk (left.y, slope, middle_of (column) - left.x + (slope < 0)));
}

static void
cross_steep_edge (Strip *strip, Vertex top, Vertex bottom, int first, int end)
{
  double slope = (double) (bottom.x - top.x) / (double) (bottom.y - top.y), steps_per_line = 1 / slope;
  gboolean starts_right = slope < 0;

  for (int column = first; column < end; column++)
    {
      gint64 middle = middle_of (column);
      gint64 step = (gint64) (((double) (middle - top.x) + 0.5) * steps_per_line);

      /* The last step before the middle is passed. Rounding decides ties, so the walk itself has the last word. */
      while ((walk (top.x, slope, step) > middle) != starts_right)
        step--;
      while ((walk (top.x, slope, step + 1) > middle) == starts_right)
        step++;
      add_crossing (strip, column, top.y + step);
    }
}

static void
cross_edge (Strip *strip, Vertex a, Vertex b)
{
  int first = MAX (MIN (a.column, b.column), strip->first), end = MIN (MAX (a.column, b.column), strip->end);

  if (first >= end)
    return;
  if (ABS (b.x - a.x) >= ABS (b.y - a.y))
    cross_shallow_edge (strip, a.x < b.x ? a : b, a.x < b.x ? b : a, first, end);
  else
    cross_steep_edge (strip, a.y < b.y ? a : b, a.y < b.y ? b : a, first, end);
}

/* How many edges cross each of the columns from FIRST up to END. */
static int *
count_crossings (const Vertex *vertices, int n_edges, int first, int end)
{
  int *counts = g_new0 (int, end - first + 1);

  for (int i = 0; i < n_edges; i++)
    {
      counts[MIN (vertices[i].column, vertices[i + 1].column) - first]++;
      counts[MAX (vertices[i].column, vertices[i + 1].column) - first]--;
    }
  for (int i = 1; i < end - first; i++)
    counts[i] += counts[i - 1];
  return counts;
}

static int
compare_rows (const void *a, const void *b)
{
  return *(const int *) a - *(const int *) b;
}

static void
fill_column (RindMaskBuilder *builder, int column, int *rows, int n_rows)
{
  if (n_rows > 8)
    qsort (rows, n_rows, sizeof *rows, compare_rows);
  else
    for (int i = 1; i < n_rows; i++)
      {
        int row = rows[i], place = i;

        for (; place > 0 && rows[place - 1] > row; place--)
          rows[place] = rows[place - 1];
        rows[place] = row;
      }
  for (int i = 0; i + 1 < n_rows; i += 2)
    rind_mask_builder_add_span (builder, (RindSpan){ column, rows[i], rows[i + 1] });
}

/* Fills as many of the columns from FIRST up to END as memory allows, and returns the next one. COUNTS starts with that
 * of FIRST, and is used up. A strip is never so narrow that looking at the edges costs more than their crossings. */
static int
fill_strip (RindMaskBuilder *builder, const Vertex *vertices, int n_edges, int *counts, int first, int end)
{
  Strip strip = { .first = first, .end = first, .height = builder->height, .offsets = counts };
  int n_crossings = 0;

  for (; strip.end < end && n_crossings < MAX (STRIP_CROSSINGS, n_edges); strip.end++)
    {
      int count = counts[strip.end - first];

      strip.offsets[strip.end - first] = n_crossings;
      n_crossings += count;
    }

  g_autofree int *rows = g_new0 (int, n_crossings + 1);

  strip.rows = rows;
  for (int i = 0; i < n_edges; i++)
    cross_edge (&strip, vertices[i], vertices[i + 1]);
  for (int column = first, start = 0; column < strip.end; start = strip.offsets[column++ - first])
    fill_column (builder, column, rows + start, strip.offsets[column - first] - start);
  return strip.end;
}

static RindMask *
fill_ring (int width, int height, const RindRing *ring)
{
  RindMaskBuilder builder = { .width = width, .height = height };
  g_autofree Vertex *vertices = g_new (Vertex, ring->n_points + 1);
  int first = width, end = 0;

  for (int i = 0; i < ring->n_points; i++)
    {
      gint64 x = to_grid (ring->points[i].x);

      vertices[i] = (Vertex){ x, to_grid (ring->points[i].y), CLAMP ((x + 2) / GRID, 0, width) };
      first = MIN (first, vertices[i].column);
      end = MAX (end, vertices[i].column);
    }
  if (first >= end)
    return rind_mask_builder_finish (&builder);
  vertices[ring->n_points] = vertices[0];

  g_autofree int *counts = count_crossings (vertices, ring->n_points, first, end);

  builder.capacity = 2 * (end - first) + 4; /* most fruit have one span to a column */
  for (int column = first; column < end;)
    column = fill_strip (&builder, vertices, ring->n_points, counts + column - first, column, end);
  return rind_mask_builder_finish (&builder);
}

RindMask *
rind_mask_new_from_rings (int width, int height, RindRing *const *rings, int n_rings)
{
  if (n_rings == 1)
    return fill_ring (width, height, rings[0]);

  g_autoptr (GPtrArray) masks = rind_mask_array_new ();

  for (int i = 0; i < n_rings; i++)
    g_ptr_array_add (masks, fill_ring (width, height, rings[i]));
  return rind_mask_unite_all (width, height, (RindMask **) masks->pdata, n_rings);
}
