/* Measures of points, boxes and closed rings. */
#include "engine/geometry/rind-ring.h"

#include <math.h>
#include <string.h>

RindRing *
rind_ring_new (const RindPoint *points, int n_points)
{
  RindRing *ring = g_malloc (sizeof *ring + n_points * sizeof *points);

  ring->n_points = n_points;
  g_atomic_ref_count_init (&ring->references);
  if (points != NULL)
    memcpy (ring->points, points, n_points * sizeof *points);
  return ring;
}

RindRing *
rind_ring_new_from_box (RindBox box)
{
  const RindPoint corners[] = { { box.x0, box.y0 }, { box.x1, box.y0 }, { box.x1, box.y1 }, { box.x0, box.y1 } };

  return rind_ring_new (corners, G_N_ELEMENTS (corners));
}

RindRing *
rind_ring_ref (const RindRing *ring)
{
  RindRing *shared = (RindRing *) ring;

  g_atomic_ref_count_inc (&shared->references);
  return shared;
}

void
rind_ring_unref (RindRing *ring)
{
  if (g_atomic_ref_count_dec (&ring->references))
    g_free (ring);
}

GPtrArray *
rind_ring_array_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) rind_ring_unref);
}

static RindPoint
point_after (const RindRing *ring, int index)
{
  return ring->points[index + 1 < ring->n_points ? index + 1 : 0];
}

gboolean
rind_ring_equal (const RindRing *a, const RindRing *b)
{
  if (a->n_points != b->n_points)
    return FALSE;
  for (int i = 0; a != b && i < a->n_points; i++)
    if (a->points[i].x != b->points[i].x || a->points[i].y != b->points[i].y)
      return FALSE;
  return TRUE;
}

RindBox
rind_ring_bounds (const RindRing *ring)
{
  RindBox box = { INFINITY, INFINITY, -INFINITY, -INFINITY };

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint point = ring->points[i];

      box = rind_box_unite (box, (RindBox){ point.x, point.y, point.x, point.y });
    }
  return box;
}

double
rind_ring_signed_area (const RindRing *ring)
{
  double twice = 0;

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint a = ring->points[i], b = point_after (ring, i);

      twice += (a.x - b.x) * (a.y + b.y);
    }
  return twice / 2;
}

double
rind_ring_perimeter (const RindRing *ring)
{
  double length = 0;

  for (int i = 0; i < ring->n_points; i++)
    length += rind_point_distance (ring->points[i], point_after (ring, i));
  return length;
}

gboolean
rind_ring_contains (const RindRing *ring, RindPoint point)
{
  gboolean inside = FALSE;

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint a = ring->points[i], b = point_after (ring, i);

      if ((a.y > point.y) != (b.y > point.y) && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x))
        inside = !inside;
    }
  return inside;
}

RindRing *
rind_ring_transform (const RindRing *ring, RindPoint scale, RindPoint offset)
{
  RindRing *moved = rind_ring_new (NULL, ring->n_points);

  for (int i = 0; i < ring->n_points; i++)
    moved->points[i] = (RindPoint){ ring->points[i].x * scale.x + offset.x, ring->points[i].y * scale.y + offset.y };
  return moved;
}

RindRing *
rind_ring_resample (const RindRing *ring, int n_points)
{
  g_return_val_if_fail (ring->n_points > 0, NULL);

  RindRing *even = rind_ring_new (NULL, n_points);
  double spacing = rind_ring_perimeter (ring) / n_points;
  double edge_start = 0, edge_length = rind_point_distance (ring->points[0], point_after (ring, 0));

  for (int i = 0, edge = 0; i < n_points; i++)
    {
      while (edge + 1 < ring->n_points && edge_start + edge_length <= i * spacing)
        {
          edge++;
          edge_start += edge_length;
          edge_length = rind_point_distance (ring->points[edge], point_after (ring, edge));
        }

      double fraction = edge_length > 0 ? (i * spacing - edge_start) / edge_length : 0;

      even->points[i] = rind_point_between (ring->points[edge], point_after (ring, edge), fraction);
    }
  return even;
}

RindRingPlace
rind_ring_nearest (const RindRing *ring, RindPoint point)
{
  RindRingPlace best = { .distance = INFINITY };

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint a = ring->points[i], b = point_after (ring, i);
      double dx = b.x - a.x, dy = b.y - a.y, squared_length = dx * dx + dy * dy;
      double along = squared_length > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / squared_length : 0;
      double fraction = CLAMP (along, 0, 1);
      RindPoint foot = rind_point_between (a, b, fraction);
      double distance = rind_point_distance (foot, point);

      if (distance < best.distance)
        best = (RindRingPlace){ i, fraction, foot, distance };
    }
  return best;
}

double
rind_point_distance (RindPoint a, RindPoint b)
{
  return sqrt ((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

RindPoint
rind_point_between (RindPoint a, RindPoint b, double fraction)
{
  return (RindPoint){ a.x + fraction * (b.x - a.x), a.y + fraction * (b.y - a.y) };
}

double
rind_box_area (RindBox box)
{
  return MAX (box.x1 - box.x0, 0) * MAX (box.y1 - box.y0, 0);
}

RindBox
rind_box_intersect (RindBox a, RindBox b)
{
  return (RindBox){ MAX (a.x0, b.x0), MAX (a.y0, b.y0), MIN (a.x1, b.x1), MIN (a.y1, b.y1) };
}

RindBox
rind_box_unite (RindBox a, RindBox b)
{
  return (RindBox){ MIN (a.x0, b.x0), MIN (a.y0, b.y0), MAX (a.x1, b.x1), MAX (a.y1, b.y1) };
}

double
rind_box_iou (RindBox a, RindBox b)
{
  double shared = rind_box_area (rind_box_intersect (a, b));

  return shared > 0 ? shared / (rind_box_area (a) + rind_box_area (b) - shared) : 0;
}
