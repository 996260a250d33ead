/* Douglas and Peucker's simplification: split each stretch at its farthest point until every point is near enough. */
#include "engine/geometry/masks/rind-simplify.h"

#include <string.h>

/* The point between FIRST and LAST that is farthest from the segment joining them, or LAST if none is farther than
 * the root of LEAST_SQUARED. */
static int
find_farthest (const RindPoint *points, int first, int last, double least_squared)
{
  RindPoint a = points[first];
  double dx = points[last].x - a.x, dy = points[last].y - a.y;
  double inverse = dx != 0 || dy != 0 ? 1 / (dx * dx + dy * dy) : 0;
  int farthest = last;

  for (int i = first + 1; i < last; i++)
    {
      double x = points[i].x - a.x, y = points[i].y - a.y, along = CLAMP ((x * dx + y * dy) * inverse, 0, 1);
      double squared = (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);

      if (squared > least_squared)
        {
          least_squared = squared;
          farthest = i;
        }
    }
  return farthest;
}

/* Moves the points that stay to the front, and returns their number. The ends of the stretches still to do are on a
 * stack. The first two splits are made regardless, which leaves a triangle at least. */
static int
simplify (RindPoint *points, int n_points, double tolerance)
{
  g_autofree int *ends = g_new (int, n_points);
  int n_ends = 0, n_kept = 1, first = 0, n_forced = 2;

  for (ends[n_ends++] = n_points - 1; n_ends > 0;)
    {
      int last = ends[n_ends - 1];
      int farthest = find_farthest (points, first, last, n_forced > 0 ? -1 : tolerance * tolerance);

      if (farthest != last)
        {
          ends[n_ends++] = farthest;
          n_forced--;
        }
      else
        {
          points[n_kept++] = points[last];
          first = last;
          n_ends--;
        }
    }
  return n_kept;
}

RindRing *
rind_ring_simplify (const RindRing *ring, double tolerance)
{
  if (ring->n_points <= 3)
    return rind_ring_ref (ring);

  g_autofree RindPoint *points = g_new (RindPoint, ring->n_points + 1);

  memcpy (points, ring->points, ring->n_points * sizeof *points);
  points[ring->n_points] = points[0];
  return rind_ring_new (points, simplify (points, ring->n_points + 1, tolerance) - 1);
}
