/* Collects a stroke's points and closes it into a ring. */
#include "app/tools/rind-stroke.h"

#include "engine/geometry/editing/rind-booleans.h"
#include "engine/geometry/editing/rind-curve.h"
#include "engine/geometry/editing/rind-loops.h"

RindStroke
rind_stroke_new (void)
{
  return (RindStroke){ .points = g_array_new (FALSE, FALSE, sizeof (RindPoint)) };
}

void
rind_stroke_clear (RindStroke *self)
{
  g_clear_pointer (&self->points, g_array_unref);
}

void
rind_stroke_reset (RindStroke *self)
{
  g_array_set_size (self->points, 0);
  self->is_freehand = FALSE;
}

void
rind_stroke_add_click (RindStroke *self, RindPoint point, double radius)
{
  guint length = self->points->len;

  self->radius = radius;
  if (length == 0 || rind_point_distance (rind_stroke_get_points (self)[length - 1], point) >= radius / 3)
    g_array_append_val (self->points, point);
}

void
rind_stroke_add_freehand (RindStroke *self, RindPoint point, double radius)
{
  guint length = self->points->len;

  rind_stroke_add_click (self, point, radius);
  self->is_freehand = TRUE;
  if (self->points->len == length || length < 2)
    return;

  RindPoint *last = rind_stroke_get_points (self) + length - 1;

  if (MAX (rind_point_distance (last[-1], last[0]), rind_point_distance (last[0], point)) < radius)
    last[0] = rind_point_between (last[0], rind_point_between (last[-1], point, 0.5), 0.5);
}

gboolean
rind_stroke_closes_at (const RindStroke *self, RindPoint point, double radius)
{
  const RindPoint *points = rind_stroke_get_points (self);
  double furthest = 0;

  if (self->points->len < 3)
    return FALSE;
  for (guint i = 1; i < self->points->len; i++)
    furthest = MAX (furthest, rind_point_distance (points[0], points[i]));
  return rind_point_distance (points[0], point) <= (self->is_freehand ? 0.4 * furthest : MIN (radius, furthest / 2));
}

RindRing *
rind_stroke_dup_ring (const RindStroke *self)
{
  g_autoptr (GPtrArray) rings = rind_ring_array_new ();

  g_ptr_array_add (rings, rind_ring_new (rind_stroke_get_points (self), self->points->len));

  g_autoptr (GPtrArray) pieces = rind_rings_unite (rings);

  if (pieces->len == 0)
    return NULL;
  if (!self->is_freehand)
    return rind_ring_ref (rings->pdata[0]);

  g_autoptr (GPtrArray) loops = rind_ring_unbridge (pieces->pdata[0]);

  return rind_ring_resample_with_corners (loops->pdata[0], RIND_N_VERTICES);
}
