/* An evaluation's plots, with a colour for each contender. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "app/figures/rind-plot.h"

typedef enum
{
  RIND_CHART_AP,     /* bars for the groups of a facet; a category's id is its group */
  RIND_CHART_RECALL, /* the same */
  RIND_CHART_CURVE,  /* precision against recall, or where there is no AP the bars of the correction rates */
  RIND_CHART_COST,   /* bars of the AP that each kind costs; a category's id is its RindFailureKind */
  RIND_N_CHARTS,
} RindChart;

/* FACET is one of rind_facets, of which the first is occlusion. Where a model drew all the truth, the share of its
 * proposals that were accepted stands in for AP, and the count of failures for their cost. NULL if the chart's measures
 * were not taken. */
RindPlot *rind_evaluation_plot (const RindEvaluation *self, RindChart chart, const RindFacet *facet);
