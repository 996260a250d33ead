/* Frames a fruit, and draws the outlines over its excerpt. */
#include "app/figures/rind-crop.h"

#include "app/figures/rind-difference.h"
#include "app/figures/rind-excerpt.h"

#define SURROUNDINGS 1.5 /* a crop's side, to that of its fruit */
#define LEAST_EXTENT 32  /* in the photo's pixels */

struct _RindCrop
{
  RindEvaluation *evaluation;
  int photo, side;
  RindBox extent;       /* a square, in the photo where that has the room */
  RindExcerpt *excerpt; /* or NULL */
};

/* Where a stretch of LENGTH around MIDDLE starts, once it has been slid into 0 to ROOM. */
static double
slide_in (double middle, double length, double room)
{
  return length < room ? CLAMP (middle - length / 2, 0, room - length) : (room - length) / 2;
}

RindCrop *
rind_crop_new (const RindEvaluation *evaluation, int photo, RindBox bounds, int side)
{
  RindCrop *self = g_new0 (RindCrop, 1);
  const RindFruitSet *set = evaluation->photos[photo].fruit;
  double length = MAX (LEAST_EXTENT, SURROUNDINGS * MAX (bounds.x1 - bounds.x0, bounds.y1 - bounds.y0));

  length = MIN (length, MAX (set->width, set->height));
  self->evaluation = rind_evaluation_ref (evaluation);
  self->photo = photo;
  self->side = side;
  self->extent.x0 = slide_in ((bounds.x0 + bounds.x1) / 2, length, set->width);
  self->extent.y0 = slide_in ((bounds.y0 + bounds.y1) / 2, length, set->height);
  self->extent.x1 = self->extent.x0 + length;
  self->extent.y1 = self->extent.y0 + length;
  return self;
}

void
rind_crop_free (RindCrop *self)
{
  g_clear_pointer (&self->excerpt, rind_excerpt_free);
  rind_evaluation_unref (self->evaluation);
  g_free (self);
}

static RindViewport
get_view (const RindCrop *self, int side)
{
  const RindFruitSet *truth = self->evaluation->photos[self->photo].fruit;
  double zoom = side / (self->extent.x1 - self->extent.x0);

  return (RindViewport){
    { -self->extent.x0 * zoom, -self->extent.y0 * zoom }, zoom, truth->width, truth->height, side, side, 1
  };
}

gboolean
rind_crop_load (RindCrop *self, GCancellable *cancellable, GError **error)
{
  RindViewport view = get_view (self, self->side);

  self->excerpt = rind_excerpt_load (self->evaluation->photos[self->photo].annotation, &view, cancellable, error);
  return self->excerpt != NULL;
}

gboolean
rind_crops_load (const GPtrArray *crops, RindReport *report, GError **error)
{
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);

#pragma omp parallel for schedule(dynamic)
  for (guint i = 0; i < crops->len; i++)
    {
      RindCrop *crop = crops->pdata[i];
      const RindAnnotation *photo = crop->evaluation->photos[crop->photo].annotation;
      g_autoptr (GError) fault = NULL;

      /* Whoever read labels without their photos has been told of that. */
      if ((photo->photo_path == NULL && photo->photo_data == NULL) || rind_report_is_cancelled (report, NULL)
          || rind_crop_load (crop, rind_report_get_cancellable (report), &fault))
        continue;
#pragma omp critical
      if (g_hash_table_add (told, GINT_TO_POINTER (crop->photo)))
        rind_report_failure (report, fault);
    }
  return !rind_report_is_cancelled (report, error);
}

void
rind_crop_draw (const RindCrop *self, cairo_t *cr, int side, int contender)
{
  RindViewport view = get_view (self, side);

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, side, side);
  cairo_clip (cr);
  cairo_set_source_rgb (cr, 0.25, 0.25, 0.25);
  cairo_paint (cr);
  if (self->excerpt != NULL)
    rind_excerpt_paint (self->excerpt, cr, &view);
  if (contender == RIND_CROP_TRUTH)
    rind_draw_fruit (cr, &view, self->evaluation->photos[self->photo].fruit, RIND_TRUTH_COLOUR, -1);
  else if (contender != RIND_CROP_PHOTO)
    rind_draw_difference (cr, &view, self->evaluation->contenders[contender].judgements[self->photo], -1);
  cairo_restore (cr);
}

cairo_surface_t *
rind_crop_render (const RindCrop *self, int scale, int contender)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, self->side, self->side);
  g_autoptr (cairo_t) cr = cairo_create (surface);
  int side = MAX (1, self->side / scale);

  cairo_scale (cr, (double) self->side / side, (double) self->side / side);
  rind_crop_draw (self, cr, side, contender);
  cairo_surface_flush (surface);
  return surface;
}
