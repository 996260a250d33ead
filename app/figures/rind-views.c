/* Draws the inspector's overlays on a photo that is decoded once. */
#include "app/figures/rind-views.h"

#include "app/figures/rind-excerpt.h"
#include "app/figures/rind-sheet.h"
#include "app/inspect/rind-overlay.h"
#include "app/segment/rind-pipeline.h"
#include "io/models/rind-model-file.h"

#define LONG_SIDE 1000

typedef struct
{
  const RindViewsOptions *options;
  const RindTruthPhoto *photo;
  RindViewport view;
  RindExcerpt *excerpt;
  RindOverlay overlay; /* borrows all */
} Studio;

static void
draw (cairo_t *cr, int width, int height, gconstpointer data)
{
  const Studio *self = data;

  rind_excerpt_paint (self->excerpt, cr, &self->view);
  rind_overlay_draw (&self->overlay, cr, &self->view);
}

/* Takes KEY. */
static gboolean
save (Studio *self, RindLens lens, char *key, GError **error)
{
  g_autofree char *owned = key;

  self->overlay.lens = lens;
  return rind_sheet_save_in (&(RindSheet){ self->view.width, self->view.height, draw, .data = self },
                             self->options->folder, owned, self->options->extension, error);
}

static gboolean
save_difference (Studio *self, const RindJudgement *judgement, int number, GError **error)
{
  RindFindings findings = { .fruit = self->photo->fruit, .judgement = (RindJudgement *) judgement };
  Studio judged = *self;

  judged.overlay.findings = &findings;
  return save (&judged, RIND_LENS_DIFFERENCE, g_strdup_printf ("view-difference-%d", number), error);
}

static gboolean
save_insight (Studio *self, const RindInsight *insight, int number, GError **error)
{
  Studio opened = *self;

  opened.overlay.insight = (RindInsight *) insight;
  opened.overlay.proposals = insight->proposals;
  if (!save (&opened, RIND_LENS_ERRORS, g_strdup_printf ("view-errors-%d", number), error)
      || !save (&opened, RIND_LENS_DETECTOR, g_strdup_printf ("view-detector-%d", number), error))
    return FALSE;
  for (int stage = 0; stage < insight->n_stages; stage++)
    {
      opened.overlay.stage = stage;
      if (!save (&opened, RIND_LENS_STAGES, g_strdup_printf ("view-stage-%d-%d", number, stage + 1), error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
save_model (Studio *self, int index, GCancellable *cancellable, GError **error)
{
  const RindAnnotation *photo = self->photo->annotation;
  g_autoptr (RindModel) model = rind_model_open (self->options->models[index], error);
  g_autoptr (RindSegmenter) segmenter = model != NULL ? rind_segmenter_new (model, self->options->device, error) : NULL;
  g_autoptr (RindImage) image = segmenter != NULL ? rind_pipeline_decode (photo, cancellable, error) : NULL;
  g_autoptr (RindView) view =
      image != NULL ? rind_segmenter_encode (segmenter, image, photo->width, photo->height, error) : NULL;
  g_autoptr (RindInsight) insight = view != NULL ? rind_insight_new (segmenter, view, cancellable, error) : NULL;

  return insight != NULL && save_insight (self, insight, index + 1, error);
}

gboolean
rind_evaluation_save_views (const RindEvaluation *self, const RindViewsOptions *options, RindReport *report,
                            GError **error)
{
  int index = rind_evaluation_find_photo (self, options->photo, error);

  if (index < 0)
    return FALSE;

  const RindTruthPhoto *photo = &self->photos[index];
  int width = photo->fruit->width, height = photo->fruit->height;
  double zoom = (double) LONG_SIDE / MAX (width, height);
  RindViewport view = {
    { 0, 0 }, zoom, width, height, MAX (1, lround (width * zoom)), MAX (1, lround (height * zoom)), RIND_SHEET_SCALE
  };
  GCancellable *cancellable = rind_report_get_cancellable (report);
  g_autoptr (RindExcerpt) excerpt = rind_excerpt_load (photo->annotation, &view, cancellable, error);
  RindFindings findings = { .fruit = photo->fruit };
  Studio studio = {
    options, photo, view, excerpt, { .findings = &findings, .min_score = self->rules.min_score, .selected = -1 }
  };
  gboolean is_saved = excerpt != NULL && save (&studio, RIND_LENS_OCCLUSION, g_strdup ("view-occlusion"), error);

  for (int k = 0; is_saved && k < self->n_contenders; k++)
    is_saved = save_difference (&studio, self->contenders[k].judgements[index], k + 1, error);
  for (int k = 0; is_saved && options->models != NULL && options->models[k] != NULL; k++)
    is_saved = save_model (&studio, k, cancellable, error);
  return is_saved;
}
