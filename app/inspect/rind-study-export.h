/* The job that writes a study's report or one of its figures. Made on the main thread, and run on any. */
#pragma once

#include "app/figures/rind-charts.h"
#include "app/inspect/rind-study.h"

/* What there is to save. After these come the plots: RIND_SUBJECT_CHART plus a RindChart. */
typedef enum
{
  RIND_SUBJECT_REPORT,     /* as HTML, CSV or JSON; the rest are PNG or SVG */
  RIND_SUBJECT_GALLERY,    /* its first cases, as they are filtered */
  RIND_SUBJECT_LEAGUE,     /* the papers' table */
  RIND_SUBJECT_COMPARISON, /* and their picture grid */
  RIND_SUBJECT_CHART,
  RIND_N_SUBJECTS = RIND_SUBJECT_CHART + RIND_N_CHARTS,
} RindSubject;

typedef struct _RindStudyExport RindStudyExport;

/* PATH's extension decides the format. STUDY has an evaluation. */
RindStudyExport *rind_study_export_new (RindStudy *study, RindSubject subject, const char *path);
RindStudyExport *rind_study_export_new_for_plot (RindPlot *plot, const char *path); /* takes PLOT */
void rind_study_export_free (RindStudyExport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindStudyExport, rind_study_export_free)

gboolean rind_study_export_run (RindStudyExport *self, RindReport *report, GError **error);
