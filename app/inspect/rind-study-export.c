/* Holds on to the study as it was, so that the user can go on. */
#include "app/inspect/rind-study-export.h"

#include "app/figures/rind-grid.h"
#include "app/figures/rind-league.h"
#include "app/figures/rind-publish.h"

struct _RindStudyExport
{
  char *path;
  RindPlot *plot; /* where there is one, the rest is not needed */
  RindSubject subject;
  RindEvaluation *evaluation;
  RindCaseFilter filter;
  GArray *sweeps;
};

RindStudyExport *
rind_study_export_new_for_plot (RindPlot *plot, const char *path)
{
  RindStudyExport *self = g_new0 (RindStudyExport, 1);

  self->path = g_strdup (path);
  self->plot = plot;
  return self;
}

RindStudyExport *
rind_study_export_new (RindStudy *study, RindSubject subject, const char *path)
{
  const RindEvaluation *evaluation = rind_study_get_evaluation (study);
  RindStudyExport *self = rind_study_export_new_for_plot (NULL, path);

  if (subject >= RIND_SUBJECT_CHART)
    self->plot = rind_evaluation_plot (evaluation, subject - RIND_SUBJECT_CHART, rind_study_get_facet (study));
  self->evaluation = rind_evaluation_ref (evaluation);
  self->filter = rind_study_get_filter (study);
  self->subject =
      subject == RIND_SUBJECT_GALLERY && self->filter.cases >= RIND_CASES_WORSE ? RIND_SUBJECT_COMPARISON : subject;
  self->sweeps = g_array_copy ((GArray *) rind_study_get_sweeps (study));
  return self;
}

void
rind_study_export_free (RindStudyExport *self)
{
  g_free (self->path);
  g_clear_pointer (&self->plot, rind_plot_free);
  g_clear_pointer (&self->evaluation, rind_evaluation_unref);
  g_clear_pointer (&self->sweeps, g_array_unref);
  g_free (self);
}

static gboolean
init_sheet (RindStudyExport *self, RindSheet *sheet, RindReport *report, GError **error)
{
  if (self->subject == RIND_SUBJECT_COMPARISON)
    return rind_sheet_init_comparison (sheet, self->evaluation, report, error);
  if (self->subject == RIND_SUBJECT_GALLERY)
    {
      g_autoptr (GArray) cases = rind_case_filter_list_failures (self->filter, self->evaluation);

      return rind_sheet_init_gallery (sheet, self->evaluation, self->filter.contender, cases, report, error);
    }
  *sheet = self->plot != NULL ? rind_plot_get_sheet (self->plot) : rind_evaluation_dup_league (self->evaluation);
  return TRUE;
}

gboolean
rind_study_export_run (RindStudyExport *self, RindReport *report, GError **error)
{
  g_auto (RindSheet) sheet = { 0 };

  if (self->plot == NULL && self->subject == RIND_SUBJECT_REPORT)
    return rind_evaluation_save_report (self->evaluation, self->sweeps, self->path, report, error);
  return init_sheet (self, &sheet, report, error) && rind_sheet_save (&sheet, self->path, error);
}
