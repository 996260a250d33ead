/* Finds a ring's corners, and respaces and smooths it between them. */
#include "engine/geometry/editing/rind-curve.h"

#include <math.h>

#define CORNER_TURN (40 * G_PI / 180)
#define PIXEL_STEP_SCALE 3.0 /* seen over this many pixels, a staircase turns less than a corner does */
#define N_SMOOTHING_PASSES 8

int
rind_ring_nearest_vertex (const RindRing *ring, RindRingPlace place)
{
  return rind_ring_wrap (ring, place.edge + (place.fraction > 0.5));
}

RindRingPlace
rind_ring_walk (const RindRing *ring, RindRingPlace from, double length)
{
  int edge = from.edge;
  double along = from.fraction * rind_ring_edge_length (ring, edge) + length;

  while (along < 0 && edge > from.edge - ring->n_points)
    along += rind_ring_edge_length (ring, --edge);
  while (along > rind_ring_edge_length (ring, edge) && edge < from.edge + ring->n_points)
    along -= rind_ring_edge_length (ring, edge++);

  double edge_length = rind_ring_edge_length (ring, edge);
  double fraction = edge_length > 0 ? CLAMP (along / edge_length, 0, 1) : 0;

  return (RindRingPlace){
    .edge = rind_ring_wrap (ring, edge),
    .fraction = fraction,
    .point = rind_point_between (rind_ring_at (ring, edge), rind_ring_at (ring, edge + 1), fraction),
  };
}

RindRing *
rind_ring_splice (const RindRing *ring, int first, int n_removed, const RindPoint *points, int n_points)
{
  int n_kept = ring->n_points - n_removed;
  RindRing *spliced = rind_ring_new (NULL, n_kept + n_points);

  if (first != ring->n_points)
    first = rind_ring_wrap (ring, first);

  int start = first <= n_kept ? first : spliced->n_points - MIN (ring->n_points - first, n_points);

  for (int i = 0; i < spliced->n_points; i++)
    spliced->points[(start + i) % spliced->n_points] =
        i < n_points ? points[i] : rind_ring_at (ring, first + n_removed + i - n_points);
  return spliced;
}

/* For each vertex, the angle there between the points SCALE before and after it. */
static double *
measure_turns (const RindRing *ring, double scale)
{
  double *turns = g_new (double, ring->n_points);
  RindRingPlace before = rind_ring_walk (ring, (RindRingPlace){ 0 }, -scale);
  RindRingPlace after = rind_ring_walk (ring, (RindRingPlace){ 0 }, scale);

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint at = ring->points[i];
      RindPoint in = { at.x - before.point.x, at.y - before.point.y },
                out = { after.point.x - at.x, after.point.y - at.y };

      turns[i] = fabs (atan2 (in.x * out.y - in.y * out.x, in.x * out.x + in.y * out.y));
      before = rind_ring_walk (ring, before, rind_ring_edge_length (ring, i));
      after = rind_ring_walk (ring, after, rind_ring_edge_length (ring, i));
    }
  return turns;
}

/* Whether a vertex within LENGTH of VERTEX, going by STEP, turns more. The later one wins a tie. */
static gboolean
has_sharper_neighbour (const RindRing *ring, const double *turns, int vertex, int step, double length)
{
  for (int i = vertex + step; abs (i - vertex) < ring->n_points; i += step)
    {
      double turn = turns[rind_ring_wrap (ring, i)];

      length -= rind_point_distance (rind_ring_at (ring, i - step), rind_ring_at (ring, i));
      if (length < 0)
        break;
      if (step > 0 ? turn >= turns[vertex] : turn > turns[vertex])
        return TRUE;
    }
  return FALSE;
}

static int
compare_turns (gconstpointer a, gconstpointer b, gpointer data)
{
  const double *turns = data;
  double first = turns[*(const int *) a], second = turns[*(const int *) b];

  return (first < second) - (first > second);
}

/* Marks the corners that show at SCALE, the sharpest MAX_CORNERS of them. */
static gboolean *
find_corners (const RindRing *ring, double scale, int max_corners)
{
  gboolean *is_corner = g_new0 (gboolean, ring->n_points);
  g_autofree double *turns = measure_turns (ring, scale);
  g_autofree int *corners = g_new (int, ring->n_points);
  int n_corners = 0;

  for (int i = 0; i < ring->n_points; i++)
    if (turns[i] > CORNER_TURN && !has_sharper_neighbour (ring, turns, i, 1, 0.6 * scale)
        && !has_sharper_neighbour (ring, turns, i, -1, 0.6 * scale))
      corners[n_corners++] = i;

  g_qsort_with_data (corners, n_corners, sizeof *corners, compare_turns, turns);
  for (int i = 0; i < MIN (n_corners, max_corners); i++)
    is_corner[corners[i]] = TRUE;
  return is_corner;
}

static double
choose_corner_scale (const RindRing *ring)
{
  double perimeter = rind_ring_perimeter (ring);

  return CLAMP (PIXEL_STEP_SCALE, perimeter / RIND_N_VERTICES, perimeter / 32);
}

gboolean *
rind_ring_dup_corners (const RindRing *ring)
{
  return find_corners (ring, choose_corner_scale (ring), ring->n_points);
}

/* A stretch from one fixed vertex to the next. */
typedef struct
{
  int first;
  double length;
  int n_edges;
} Arc;

static Arc *
find_most_sparse (GArray *arcs)
{
  Arc *sparsest = &g_array_index (arcs, Arc, 0);

  for (guint i = 1; i < arcs->len; i++)
    {
      Arc *arc = &g_array_index (arcs, Arc, i);

      /* Half an edge more rounds each arc's share to the nearest whole number. */
      if (arc->length / (arc->n_edges + 0.5) > sparsest->length / (sparsest->n_edges + 0.5))
        sparsest = arc;
    }
  return sparsest;
}

RindRing *
rind_ring_spread (const RindRing *ring, const gboolean *is_fixed, int first, int n_edges, int n_new_edges)
{
  g_autoptr (GArray) arcs = g_array_new (FALSE, FALSE, sizeof (Arc));
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (RindPoint));

  for (int i = first; i < first + n_edges; i++)
    {
      if (i == first || is_fixed[rind_ring_wrap (ring, i)])
        g_array_append_vals (arcs, &(Arc){ .first = i, .n_edges = 1 }, 1);
      g_array_index (arcs, Arc, arcs->len - 1).length += rind_ring_edge_length (ring, i);
    }
  for (int n = arcs->len; n < n_new_edges; n++)
    find_most_sparse (arcs)->n_edges++;

  for (guint i = 0; i < arcs->len; i++)
    {
      Arc arc = g_array_index (arcs, Arc, i);
      RindRingPlace place = { .edge = arc.first, .point = rind_ring_at (ring, arc.first) };

      for (int k = 0; k < arc.n_edges; k++)
        {
          g_array_append_val (points, place.point);
          place = rind_ring_walk (ring, place, arc.length / arc.n_edges);
        }
    }
  return rind_ring_splice (ring, first, n_edges, (RindPoint *) points->data, points->len);
}

RindRing *
rind_ring_resample_with_corners (const RindRing *ring, int n_points)
{
  g_return_val_if_fail (ring->n_points > 0, NULL);

  g_autofree gboolean *is_corner = find_corners (ring, choose_corner_scale (ring), n_points / 4);
  int first = 0;

  while (first < ring->n_points && !is_corner[first])
    first++;
  return rind_ring_spread (ring, is_corner, first % ring->n_points, ring->n_points, n_points);
}

/* Moves each free vertex by AMOUNT towards the middle of its neighbours. */
static void
relax (const RindRing *from, RindRing *to, const gboolean *is_fixed, double amount)
{
  for (int i = 0; i < from->n_points; i++)
    {
      RindPoint middle = rind_point_between (rind_ring_at (from, i - 1), rind_ring_at (from, i + 1), 0.5);

      to->points[i] = rind_point_between (from->points[i], middle, is_fixed[i] ? 0 : amount);
    }
}

/* Taubin's filter: each step inwards is followed by one outwards, which restores all but the ripples. */
RindRing *
rind_ring_smooth (const RindRing *ring)
{
  RindRing *smooth = ring->n_points == RIND_N_VERTICES ? rind_ring_new (ring->points, ring->n_points)
                                                       : rind_ring_resample_with_corners (ring, RIND_N_VERTICES);
  g_autoptr (RindRing) shrunk = rind_ring_new (NULL, smooth->n_points);
  g_autofree gboolean *is_corner = find_corners (smooth, rind_ring_perimeter (smooth) / 32, smooth->n_points);

  for (int pass = 0; pass < N_SMOOTHING_PASSES; pass++)
    {
      relax (smooth, shrunk, is_corner, 0.5);
      relax (shrunk, smooth, is_corner, -0.5);
    }
  return smooth;
}
