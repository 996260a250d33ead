/* Decodes no more of a photo than is shown. The photo may have been scaled since it was labelled. */
#include "app/figures/rind-excerpt.h"

#include "app/figures/rind-pixels.h"
#include "io/annotations/rind-annotation-photo.h"
#include "io/photos/rind-photo.h"

#define MOST_LEVEL 3 /* JPEG decodes no smaller */

struct _RindExcerpt
{
  cairo_surface_t *pixels;
  RindBox covered; /* by those, in the labels' pixels */
};

/* The part that VIEW shows of an image of the whole photo, WIDTH by HEIGHT, whose pixels are STEP of the labels'. */
static RindRegion
cover (const RindViewport *view, int width, int height, RindPoint step, RindBox *covered)
{
  RindBox shown = rind_viewport_get_visible (view);
  int x0 = CLAMP (floor (shown.x0 / step.x), 0, width - 1), x1 = CLAMP (ceil (shown.x1 / step.x), x0 + 1, width);
  int y0 = CLAMP (floor (shown.y0 / step.y), 0, height - 1), y1 = CLAMP (ceil (shown.y1 / step.y), y0 + 1, height);

  *covered = (RindBox){ x0 * step.x, y0 * step.y, x1 * step.x, y1 * step.y };
  return (RindRegion){ x0, y0, x1 - x0, y1 - y0 };
}

static RindImage *
decode_whole (const RindAnnotation *photo, const RindViewport *view, RindBox *covered, GCancellable *cancellable,
              GError **error)
{
  g_autoptr (RindImage) whole = rind_annotation_load_photo (photo, 0, cancellable, error);

  if (whole == NULL)
    return NULL;

  RindPoint step = { (double) photo->width / whole->width, (double) photo->height / whole->height };

  return rind_image_crop (whole, cover (view, whole->width, whole->height, step, covered));
}

static RindImage *
decode_region (const RindAnnotation *photo, const RindViewport *view, RindBox *covered, GCancellable *cancellable,
               GError **error)
{
  RindPhotoInfo info;

  if (!rind_photo_probe (photo->photo_path, &info, error))
    return NULL;

  RindPoint step = { (double) photo->width / info.width, (double) photo->height / info.height };
  int level = CLAMP (floor (-log2 (step.x * view->zoom * view->scale)), 0, MOST_LEVEL);
  RindRegion region =
      cover (view, rind_photo_level_length (info.width, level), rind_photo_level_length (info.height, level),
             (RindPoint){ ldexp (step.x, level), ldexp (step.y, level) }, covered);

  return rind_photo_load_region (photo->photo_path, level, region, cancellable, error);
}

RindExcerpt *
rind_excerpt_load (const RindAnnotation *photo, const RindViewport *view, GCancellable *cancellable, GError **error)
{
  RindExcerpt self;
  g_autoptr (RindImage) image = photo->photo_data == NULL && photo->photo_path != NULL
                                    ? decode_region (photo, view, &self.covered, cancellable, error)
                                    : decode_whole (photo, view, &self.covered, cancellable, error);

  if (image == NULL)
    return NULL;

  double shrink = MIN (1, (self.covered.x1 - self.covered.x0) * view->zoom * view->scale / image->width);
  g_autoptr (RindImage) fitted = rind_image_resize (image, ceil (image->width * shrink), ceil (image->height * shrink));

  self.pixels = rind_image_dup_surface (fitted);
  return g_memdup2 (&self, sizeof self);
}

void
rind_excerpt_free (RindExcerpt *self)
{
  cairo_surface_destroy (self->pixels);
  g_free (self);
}

void
rind_excerpt_paint (const RindExcerpt *self, cairo_t *cr, const RindViewport *view)
{
  RindPoint from = rind_viewport_to_area (view, (RindPoint){ self->covered.x0, self->covered.y0 });
  RindPoint to = rind_viewport_to_area (view, (RindPoint){ self->covered.x1, self->covered.y1 });
  int width = cairo_image_surface_get_width (self->pixels), height = cairo_image_surface_get_height (self->pixels);

  cairo_save (cr);
  cairo_translate (cr, from.x, from.y);
  cairo_scale (cr, (to.x - from.x) / width, (to.y - from.y) / height);
  cairo_set_source_surface (cr, self->pixels, 0, 0);
  if (cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE) /* SVG cannot pad */
    cairo_pattern_set_extend (cairo_get_source (cr), CAIRO_EXTEND_PAD);
  cairo_rectangle (cr, 0, 0, width, height);
  cairo_clip (cr);
  cairo_paint (cr);
  cairo_restore (cr);
}
