/* Follows a document's shapes, and picks among them. */
#include "app/tools/rind-scene.h"

#include "engine/geometry/editing/rind-curve.h"

struct _RindScene
{
  RindDocument *document;
  RindAnnotation *annotation; /* that the figures are of */
  GPtrArray *figures;
};

RindScene *
rind_scene_new (RindDocument *document)
{
  RindScene *self = g_new0 (RindScene, 1);

  self->document = g_object_ref (document);
  self->figures = g_ptr_array_new ();
  return self;
}

void
rind_scene_free (RindScene *self)
{
  g_object_unref (self->document);
  g_clear_pointer (&self->annotation, rind_annotation_unref);
  g_ptr_array_unref (self->figures);
  g_free (self);
}

RindDocument *
rind_scene_get_document (RindScene *self)
{
  return self->document;
}

const GPtrArray *
rind_scene_get_figures (RindScene *self)
{
  const RindAnnotation *annotation = rind_document_get_annotation (self->document);

  if (annotation == self->annotation)
    return self->figures;

  g_autoptr (GPtrArray) old = self->figures;
  g_autoptr (GHashTable) by_shape = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < old->len; i++)
    g_hash_table_insert (by_shape, ((RindFigure *) old->pdata[i])->shape, old->pdata[i]);

  self->figures = g_ptr_array_new_full (annotation->shapes->len, (GDestroyNotify) rind_figure_unref);
  for (guint i = 0; i < annotation->shapes->len; i++)
    {
      const RindFigure *kept = g_hash_table_lookup (by_shape, annotation->shapes->pdata[i]);

      g_ptr_array_add (self->figures, kept ? rind_figure_ref (kept) : rind_figure_new (annotation->shapes->pdata[i]));
    }
  g_clear_pointer (&self->annotation, rind_annotation_unref);
  self->annotation = rind_annotation_ref (annotation);
  return self->figures;
}

static gboolean
encloses (const RindFigure *figure, RindPoint point)
{
  gboolean is_inside = FALSE;

  if (!rind_box_touches (figure->bounds, rind_box_around (point, 0)))
    return FALSE;

  const GPtrArray *loops = rind_figure_get_loops (figure);

  for (guint i = 0; i < loops->len; i++)
    is_inside ^= rind_ring_contains (loops->pdata[i], point);
  return is_inside;
}

static int
compare_sizes (gconstpointer a, gconstpointer b)
{
  double first = rind_box_area ((*(RindFigure *const *) a)->bounds);
  double second = rind_box_area ((*(RindFigure *const *) b)->bounds);

  return (first > second) - (first < second);
}

GPtrArray *
rind_scene_dup_figures_at (RindScene *self, RindPoint point)
{
  const GPtrArray *figures = rind_scene_get_figures (self);
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < figures->len; i++)
    if (encloses (figures->pdata[i], point))
      g_ptr_array_add (found, figures->pdata[i]);
  g_ptr_array_sort (found, compare_sizes);
  return found;
}

static RindHit
pick_outline (const RindFigure *figure, RindPoint point, double radius)
{
  const GPtrArray *loops = rind_figure_get_loops (figure);
  RindBox bounds = figure->bounds;
  RindHit hit = { .place.distance = radius };

  /* The middle of a shape that is small on screen is left for moving it. */
  if (encloses (figure, point))
    hit.place.distance = MIN (radius, MIN (bounds.x1 - bounds.x0, bounds.y1 - bounds.y0) / 4);

  for (guint i = 0; i < loops->len; i++)
    {
      const RindRing *loop = loops->pdata[i];
      RindRingPlace place = rind_ring_nearest (loop, point);
      int vertex = rind_ring_nearest_vertex (loop, place);

      if (place.distance <= hit.place.distance)
        hit =
            (RindHit){ figure, loop, place, rind_point_distance (loop->points[vertex], point) <= radius ? vertex : -1 };
    }
  return hit;
}

static gboolean
is_selected (RindScene *self, const RindFigure *figure)
{
  return rind_document_is_selected (self->document, figure->shape->id);
}

RindHit
rind_scene_pick (RindScene *self, RindPoint point, double radius)
{
  const GPtrArray *figures = rind_scene_get_figures (self);
  RindHit best = { 0 };
  double best_rank = INFINITY;

  for (guint i = 0; i < figures->len; i++)
    {
      const RindFigure *figure = figures->pdata[i];

      if (!rind_box_touches (figure->bounds, rind_box_around (point, radius)))
        continue;

      RindHit hit = pick_outline (figure, point, radius);
      double rank = hit.place.distance - (is_selected (self, figure) ? radius / 2 : 0);

      if (hit.figure != NULL && rank < best_rank)
        {
          best = hit;
          best_rank = rank;
        }
    }
  if (best.figure != NULL)
    return best;

  g_autoptr (GPtrArray) around = rind_scene_dup_figures_at (self, point);

  for (guint i = 0; i < around->len; i++)
    if (is_selected (self, around->pdata[i]))
      return (RindHit){ .figure = around->pdata[i] };
  return (RindHit){ .figure = around->len > 0 ? around->pdata[0] : NULL };
}

static gboolean
has_vertex_in (const RindFigure *figure, RindBox box)
{
  if (!rind_box_touches (figure->bounds, box))
    return FALSE;

  const GPtrArray *loops = rind_figure_get_loops (figure);

  for (guint i = 0; i < loops->len; i++)
    {
      const RindRing *loop = loops->pdata[i];

      for (int k = 0; k < loop->n_points; k++)
        if (rind_box_touches (box, rind_box_around (loop->points[k], 0)))
          return TRUE;
    }
  return FALSE;
}

GArray *
rind_scene_dup_ids_in (RindScene *self, RindBox box)
{
  const GPtrArray *figures = rind_scene_get_figures (self);
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint i = 0; i < figures->len; i++)
    if (has_vertex_in (figures->pdata[i], box))
      g_array_append_val (ids, ((RindFigure *) figures->pdata[i])->shape->id);
  return ids;
}
