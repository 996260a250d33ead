/* Decodes no more of a photo than a crop shows, and draws the outlines over it. */
#include "app/figures/rind-crop.h"

#include "app/figures/rind-difference.h"
#include "app/figures/rind-pixels.h"
#include "io/annotations/rind-annotation-photo.h"
#include "io/photos/rind-photo.h"

#define SURROUNDINGS 1.5 /* a crop's side, to that of its fruit */
#define LEAST_EXTENT 32  /* in the photo's pixels */
#define MOST_LEVEL 3     /* JPEG decodes no smaller */

struct _RindCrop
{
  RindEvaluation *evaluation;
  int photo, side;
  RindBox extent;          /* a square, in the photo where that has the room */
  cairo_surface_t *pixels; /* or NULL */
  RindBox covered;         /* by those */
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
  cairo_surface_destroy (self->pixels);
  rind_evaluation_unref (self->evaluation);
  g_free (self);
}

/* The part of an image of the whole photo, WIDTH by HEIGHT, that has the crop. Each pixel is STEP of the labels'. */
static RindRegion
cover (RindCrop *self, int width, int height, RindPoint step)
{
  RindBox extent = self->extent;
  int x0 = CLAMP (floor (extent.x0 / step.x), 0, width - 1), x1 = CLAMP (ceil (extent.x1 / step.x), x0 + 1, width);
  int y0 = CLAMP (floor (extent.y0 / step.y), 0, height - 1), y1 = CLAMP (ceil (extent.y1 / step.y), y0 + 1, height);

  self->covered = (RindBox){ x0 * step.x, y0 * step.y, x1 * step.x, y1 * step.y };
  return (RindRegion){ x0, y0, x1 - x0, y1 - y0 };
}

static RindImage *
decode (RindCrop *self, GCancellable *cancellable, GError **error)
{
  const RindAnnotation *annotation = self->evaluation->photos[self->photo].annotation;
  RindPhotoInfo info;

  if (annotation->photo_data != NULL || annotation->photo_path == NULL)
    {
      g_autoptr (RindImage) whole = rind_annotation_load_photo (annotation, 0, cancellable, error);

      if (whole == NULL)
        return NULL;
      return rind_image_crop (whole, cover (self, whole->width, whole->height,
                                            (RindPoint){ (double) annotation->width / whole->width,
                                                         (double) annotation->height / whole->height }));
    }
  if (!rind_photo_probe (annotation->photo_path, &info, error))
    return NULL;

  RindPoint step = { (double) annotation->width / info.width, (double) annotation->height / info.height };
  int level = CLAMP (floor (log2 ((self->extent.x1 - self->extent.x0) / step.x / self->side)), 0, MOST_LEVEL);
  RindRegion region =
      cover (self, rind_photo_level_length (info.width, level), rind_photo_level_length (info.height, level),
             (RindPoint){ ldexp (step.x, level), ldexp (step.y, level) });

  return rind_photo_load_region (annotation->photo_path, level, region, cancellable, error);
}

gboolean
rind_crop_load (RindCrop *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (RindImage) image = decode (self, cancellable, error);

  if (image == NULL)
    return FALSE;

  double shrink = MIN (1, (double) self->side / MAX (image->width, image->height));
  g_autoptr (RindImage) fitted = rind_image_resize (image, ceil (image->width * shrink), ceil (image->height * shrink));

  self->pixels = rind_image_dup_surface (fitted);
  return TRUE;
}

gboolean
rind_crops_load (const GPtrArray *crops, RindReport *report, GError **error)
{
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);

#pragma omp parallel for schedule(dynamic)
  for (guint i = 0; i < crops->len; i++)
    {
      RindCrop *crop = crops->pdata[i];
      g_autoptr (GError) fault = NULL;

      if (rind_report_is_cancelled (report, NULL)
          || rind_crop_load (crop, rind_report_get_cancellable (report), &fault))
        continue;
#pragma omp critical
      if (g_hash_table_add (told, GINT_TO_POINTER (crop->photo)))
        rind_report_failure (report, fault);
    }
  return !rind_report_is_cancelled (report, error);
}

static void
paint_pixels (const RindCrop *self, cairo_t *cr, const RindViewport *view)
{
  RindPoint from = rind_viewport_to_area (view, (RindPoint){ self->covered.x0, self->covered.y0 });
  RindPoint to = rind_viewport_to_area (view, (RindPoint){ self->covered.x1, self->covered.y1 });
  int width = cairo_image_surface_get_width (self->pixels), height = cairo_image_surface_get_height (self->pixels);

  cairo_save (cr);
  cairo_translate (cr, from.x, from.y);
  cairo_scale (cr, (to.x - from.x) / width, (to.y - from.y) / height);
  cairo_set_source_surface (cr, self->pixels, 0, 0);
  if (cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE)
    cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD); /* SVG has no such thing, and would tile it */
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  cairo_paint (cr);
  cairo_restore (cr);
}

void
rind_crop_draw (const RindCrop *self, cairo_t *cr, int side, int contender)
{
  const RindFruitSet *truth = self->evaluation->photos[self->photo].fruit;
  double zoom = side / (self->extent.x1 - self->extent.x0);
  RindViewport view = {
    { -self->extent.x0 * zoom, -self->extent.y0 * zoom }, zoom, truth->width, truth->height, side, side, 1
  };

  cairo_save (cr);
  cairo_rectangle (cr, 0, 0, side, side);
  cairo_clip (cr);
  cairo_set_source_rgb (cr, 0.25, 0.25, 0.25);
  cairo_paint (cr);
  if (self->pixels != NULL)
    paint_pixels (self, cr, &view);
  if (contender == RIND_CROP_TRUTH)
    rind_draw_fruit (cr, &view, truth, RIND_TRUTH_COLOUR, -1);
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
