/* An evaluation as files: one report, or a folder of figures. SWEEPS holds RindSweeps, or is NULL. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

/* PATH ends in .html, .csv or .json. */
gboolean rind_evaluation_save_report (const RindEvaluation *self, const GArray *sweeps, const char *path,
                                      RindReport *report, GError **error);

/* Every figure of the page, as a file in FOLDER. EXTENSION is "png" or "svg". */
gboolean rind_evaluation_save_figures (const RindEvaluation *self, const GArray *sweeps, const char *folder,
                                       const char *extension, RindReport *report, GError **error);
