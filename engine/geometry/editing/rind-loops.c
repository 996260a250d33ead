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

GPtrArray *
rind_ring_unbridge (const RindRing *ring)
{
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
    g_ptr_array_add (loops, rind_ring_ref (ring));
  rind_ring_array_sort (loops);
  return loops;
}

/* The search tries only some of LOOP's vertices: a bridge need not be the very shortest. */
static RindRing *
join (const RindRing *ring, const RindRing *loop)
{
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
