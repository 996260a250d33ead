/* Takes a ring apart at the vertices that it visits twice, and joins loops by their nearest vertices. */
#include "engine/geometry/editing/rind-loops.h"

#include <math.h>

#include "engine/geometry/editing/rind-curve.h"

static guint
hash_point (gconstpointer key)
{
  const RindPoint *point = key;
  union
  {
    double number;
    guint64 bits;
  } mix = { point->x + G_PI * point->y + 1 };

  return mix.bits ^ mix.bits >> 32;
}

static gboolean
are_points_equal (gconstpointer a, gconstpointer b)
{
  const RindPoint *first = a, *second = b;

  return first->x == second->x && first->y == second->y;
}

static int
compare_areas (gconstpointer a, gconstpointer b)
{
  double first = fabs (rind_ring_signed_area (*(RindRing *const *) a));
  double second = fabs (rind_ring_signed_area (*(RindRing *const *) b));

  return (first < second) - (first > second);
}

void
rind_ring_array_sort (GPtrArray *rings)
{
  g_ptr_array_sort (rings, compare_areas);
}

static int
compare_points (const void *a, const void *b)
{
  const RindPoint *first = a, *second = b;

  return first->x != second->x ? (first->x > second->x) - (first->x < second->x)
                               : (first->y > second->y) - (first->y < second->y);
}

/* A traced mask's bridges are upright, and run on along the edges that they join. Where an upright edge passes over a
 * vertex it gets one too, so that both ways of a bridge have the same ends. */
static RindRing *
divide_upright_edges (const RindRing *ring)
{
  g_autoptr (GArray) points = g_array_sized_new (FALSE, FALSE, sizeof (RindPoint), ring->n_points);
  g_autoptr (RindRing) sorted = NULL;

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint from = ring->points[i], to = ring->points[i + 1 < ring->n_points ? i + 1 : 0];
      int step = compare_points (&to, &from);

      g_array_append_val (points, from);
      if (from.x != to.x || step == 0)
        continue;
      if (sorted == NULL)
        {
          sorted = rind_ring_new (ring->points, ring->n_points);
          qsort (sorted->points, sorted->n_points, sizeof from, compare_points);
        }

      const RindPoint *next = bsearch (&from, sorted->points, sorted->n_points, sizeof from, compare_points);

      for (; next != NULL && compare_points (&to, next) == step; next += step)
        if (!are_points_equal (next, &g_array_index (points, RindPoint, points->len - 1)))
          g_array_append_vals (points, next, 1);
    }
  return (int) points->len == ring->n_points ? rind_ring_ref (ring)
                                             : rind_ring_new ((RindPoint *) points->data, points->len);
}

GPtrArray *
rind_ring_unbridge (const RindRing *bridged)
{
  g_autoptr (RindRing) ring = divide_upright_edges (bridged);
  GPtrArray *loops = rind_ring_array_new ();
  g_autofree RindPoint *path = g_new (RindPoint, ring->n_points);
  g_autoptr (GHashTable) visited = g_hash_table_new (hash_point, are_points_equal);
  int length = 0;

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint *earlier = g_hash_table_lookup (visited, &ring->points[i]);

      if (earlier == NULL)
        {
          path[length] = ring->points[i];
          g_hash_table_add (visited, &path[length++]);
          continue;
        }
      if (path + length - earlier >= 3)
        g_ptr_array_add (loops, rind_ring_new (earlier, path + length - earlier));
      while (&path[length - 1] != earlier)
        g_hash_table_remove (visited, &path[--length]);
    }

  if (length >= 3 && length < ring->n_points)
    g_ptr_array_add (loops, rind_ring_new (path, length));
  else if (loops->len == 0)
    g_ptr_array_add (loops, rind_ring_ref (bridged));
  rind_ring_array_sort (loops);
  return loops;
}

/* The search tries only some of LOOP's vertices: a bridge need not be the very shortest. */
static RindRing *
join (const RindRing *ring, const RindRing *loop)
{
  g_assert (ring->n_points > 0 && loop->n_points > 0);

  g_autofree RindPoint *detour = g_new (RindPoint, loop->n_points + 2);
  double shortest = INFINITY;
  int from = 0, to = 0;

  for (int k = 0; k < loop->n_points; k += loop->n_points / 16 + 1)
    for (int i = 0; i < ring->n_points; i++)
      {
        double distance = rind_point_distance (ring->points[i], loop->points[k]);

        if (distance < shortest)
          {
            shortest = distance;
            from = i;
            to = k;
          }
      }

  for (int k = 0; k <= loop->n_points; k++)
    detour[k] = rind_ring_at (loop, to + k);
  detour[loop->n_points + 1] = ring->points[from];
  return rind_ring_splice (ring, from + 1, 0, detour, loop->n_points + 2);
}

RindRing *
rind_ring_bridge (const GPtrArray *loops)
{
  RindRing *ring = rind_ring_ref (loops->pdata[0]);

  for (guint i = 1; i < loops->len; i++)
    {
      g_autoptr (RindRing) before = ring;

      ring = join (before, loops->pdata[i]);
    }
  return ring;
}
