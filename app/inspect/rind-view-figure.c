/* Records the overlay at once, and reads the photo only when it is saved. */
#include "app/inspect/rind-view-figure.h"

#include "app/figures/rind-excerpt.h"
#include "app/figures/rind-sheet.h"

struct _RindViewFigure
{
  char *path;
  RindAnnotation *photo;
  RindViewport view;
  cairo_surface_t *overlay; /* a recording */
  RindExcerpt *excerpt;     /* once the photo is read */
};

/* Without the empty margins around the photo. */
static RindViewport
trim (RindViewport view)
{
  RindBox shown = rind_box_intersect (
      (RindBox){ 0, 0, view.width, view.height },
      rind_box_spanning (view.origin,
                         rind_viewport_to_area (&view, (RindPoint){ view.photo_width, view.photo_height })));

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

  self->photo = rind_annotation_new (rind_inspection_get_photo_path (inspection), view.photo_width, view.photo_height);
  self->photo->photo_path = g_strdup (rind_inspection_get_photo_path (inspection));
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
  g_clear_pointer (&self->excerpt, rind_excerpt_free);
  rind_annotation_unref (self->photo);
  g_free (self->path);
  g_free (self);
}

static void
draw (cairo_t *cr, int width, int height, gconstpointer data)
{
  const RindViewFigure *self = data;

  rind_excerpt_paint (self->excerpt, cr, &self->view);
  cairo_set_source_surface (cr, self->overlay, 0, 0);
  cairo_paint (cr);
}

gboolean
rind_view_figure_save (RindViewFigure *self, RindReport *report, GError **error)
{
  RindSheet sheet = { self->view.width, self->view.height, draw, .data = self };

  self->excerpt = rind_excerpt_load (self->photo, &self->view, rind_report_get_cancellable (report), error);
  return self->excerpt != NULL && rind_sheet_save (&sheet, self->path, error);
}
