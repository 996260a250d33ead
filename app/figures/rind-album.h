/* All the plots and grids of an evaluation, in the order of a report. */
#pragma once

#include "app/figures/rind-grid.h"
#include "app/figures/rind-plot.h"

/* One of PLOT and GRID is set. */
typedef struct
{
  char *key; /* a name for its file */
  RindPlot *plot;
  RindGrid *grid;
} RindPlate;

/* RindPlate: the overview's plots, the grids, and the other facets' plots. SWEEPS holds RindSweeps, or is NULL. Fails
 * only if REPORT is cancelled. */
GArray *rind_evaluation_dup_album (const RindEvaluation *self, const GArray *sweeps, RindReport *report,
                                   GError **error);
