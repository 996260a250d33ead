/* Sweeps over the edges from left to right, and so compares only those that lie above one another. */
#include "engine/geometry/editing/rind-crossings.h"

#include "engine/geometry/editing/rind-curve.h"

#define ROUNDING 1e-6 /* in square pixels */

typedef struct
{
  RindPoint before, from, to; /* BEFORE starts the edge that leads to this one */
  double left, right;
} Edge;

static void
add_edges (GArray *edges, const RindRing *loop)
{
  for (int i = 0; i < loop->n_points; i++)
    {
      RindPoint from = loop->points[i], to = rind_ring_at (loop, i + 1);
      Edge edge = { rind_ring_at (loop, i - 1), from, to, MIN (from.x, to.x), MAX (from.x, to.x) };

      g_array_append_val (edges, edge);
    }
}

static int
compare_edges (const void *a, const void *b)
{
  double first = ((const Edge *) a)->left, second = ((const Edge *) b)->left;

  return (first > second) - (first < second);
}

/* 1 or -1 for the two sides of EDGE's line, and 0 on it. */
static int
find_side (const Edge *edge, RindPoint point)
{
  RindPoint from = edge->from, to = edge->to;
  double area = (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);

  return (area > ROUNDING) - (area < -ROUNDING);
}

/* Whether OTHER passes over EDGE's line. One that starts on the line does if it came there from the other side. */
static gboolean
separates (const Edge *edge, const Edge *other)
{
  int start = find_side (edge, other->from);

  return (start != 0 ? start : find_side (edge, other->before)) * find_side (edge, other->to) < 0;
}

guint
rind_loops_count_crossings (const GPtrArray *loops)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (Edge));
  guint n_crossings = 0;

  for (guint i = 0; i < loops->len; i++)
    add_edges (array, loops->pdata[i]);
  g_array_sort (array, compare_edges);

  const Edge *edges = (Edge *) array->data;

  for (guint i = 0; i < array->len; i++)
    for (guint k = i + 1; k < array->len && edges[k].left <= edges[i].right; k++)
      n_crossings += separates (&edges[i], &edges[k]) && separates (&edges[k], &edges[i]);
  return n_crossings;
}
