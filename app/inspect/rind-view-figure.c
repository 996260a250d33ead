/* Records the overlay at once, and reads the photo only when it is saved. */
#include "app/inspect/rind-view-figure.h"

#include "app/figures/rind-pixels.h"
#include "app/figures/rind-sheet.h"
#include "io/photos/rind-photo.h"

struct _RindViewFigure
{
  char *path, *photo_path;
  RindViewport view;
  cairo_surface_t *overlay; /* a recording */
  cairo_surface_t *pixels;  /* of the photo, once it is read */
  RindBox covered; /* by those */
};

/* Without the empty margins around the photo. */
static RindViewport
trim (RindViewport view)
{
  RindBox shown = rind_box_intersect (
      (RindBox){ 0, 0, view.width, view.height },
      rind_box_spanning (view.origin, rind_viewport_to_area (&view, (RindPoint){ view.photo_width, view.photo_height })));

  view.origin = (RindPoint){ view.origin.x - shown.x0, view.origin.y - shown.y0 };
  view.width = MAX (1, shown.x1 - shown.x0);
  view.height = MAX (1, shown.y1 - shown.y0);
  view.scale = RIND_SHEET_SCALE;
  return view;
}

RindViewFigure *
rind_view_figure_new (RindInspection *inspection, RindProber *prober, RindViewport view, const char *path)
{
  RindViewFigure *self = g_new0 (RindViewFigure, 1);

  self->photo_path = g_strdup (rind_inspection_get_photo_path (inspection));
  self->path = g_strdup (path);
  self->view = trim (view);
  self->overlay = cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA,
                                                  &(cairo_rectangle_t){ 0, 0, self->view.width, self->view.height });

  g_autoptr (cairo_t) cr = cairo_create (self->overlay);

  rind_overlay_draw (rind_inspection_get_overlay (inspection), cr, &self->view);
  rind_prober_draw (prober, cr, &self->view);
  return self;
}

void
rind_view_figure_free (RindViewFigure *self)
{
  cairo_surface_destroy (self->overlay);
  cairo_surface_destroy (self->pixels);
  g_free (self->photo_path);
  g_free (self->path);
  g_free (self);
}

/* The pixels that are in view, with no more detail than the figure can show. */
static gboolean
read_photo (RindViewFigure *self, GCancellable *cancellable, GError **error)
{
  const RindViewport *view = &self->view;
  int least_side = ceil (MAX (view->photo_width, view->photo_height) * MIN (1, view->zoom * view->scale));
  g_autoptr (RindImage) image = rind_photo_load (self->photo_path, least_side, NULL, cancellable, error);

  if (image == NULL)
    return FALSE;

  RindPoint step = { (double) view->photo_width / image->width, (double) view->photo_height / image->height };
  RindBox visible = rind_viewport_get_visible (view);
  int x0 = CLAMP (floor (visible.x0 / step.x), 0, image->width - 1), x1 = CLAMP (ceil (visible.x1 / step.x), x0 + 1, image->width);
  int y0 = CLAMP (floor (visible.y0 / step.y), 0, image->height - 1), y1 = CLAMP (ceil (visible.y1 / step.y), y0 + 1, image->height);
  g_autoptr (RindImage) part = rind_image_crop (image, (RindRegion){ x0, y0, x1 - x0, y1 - y0 });

  self->covered = (RindBox){ x0 * step.x, y0 * step.y, x1 * step.x, y1 * step.y };
  self->pixels = rind_image_dup_surface (part);
  return TRUE;
}

static void
draw (cairo_t *cr, int width, int height, gconstpointer data)
{
  const RindViewFigure *self = data;

  rind_paint_pixels (cr, &self->view, self->pixels, self->covered);
  cairo_set_source_surface (cr, self->overlay, 0, 0);
  cairo_paint (cr);
}

gboolean
rind_view_figure_save (RindViewFigure *self, RindReport *report, GError **error)
{
  RindSheet sheet = { self->view.width, self->view.height, draw, .data = self };

  return read_photo (self, rind_report_get_cancellable (report), error) && rind_sheet_save (&sheet, self->path, error);
}
