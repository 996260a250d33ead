/* The papers' picture grids, as sheets. They read photos, so they are slow. */
#pragma once

#include "app/evaluate/rind-cases.h"
#include "app/figures/rind-sheet.h"

#define RIND_GRID_MOST_CASES 24

/* The first RIND_GRID_MOST_CASES of CASES, which are CONTENDER's. Both fail only if REPORT is cancelled. */
gboolean rind_sheet_init_gallery (RindSheet *sheet, const RindEvaluation *evaluation, int contender,
                                  const GArray *cases, RindReport *report, GError **error);

/* A column for the photo, the truth and each contender. Its rows are the fruit that gained and lost most from the first
 * contender to any other or, if none changed, the first one's worst failures. */
gboolean rind_sheet_init_comparison (RindSheet *sheet, const RindEvaluation *evaluation, RindReport *report,
                                     GError **error);
