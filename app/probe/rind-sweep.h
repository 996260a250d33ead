/* How a model's outline and score fall as a leaf hides more and more of a fruit. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "app/figures/rind-plot.h"
#include "app/probe/rind-probe.h"

#define RIND_SWEEP_STEPS 9  /* the leaf covers none of what could be seen, a tenth, and so on */
#define RIND_SWEEP_FRUIT 40 /* enough for a set's curve to be smooth */

/* Means over the fruit, from 0 to 1. A plain value. */
typedef struct
{
  const char *name; /* the model's, interned */
  int n_fruit;
  struct
  {
    double hidden, iou, score;
  } steps[RIND_SWEEP_STEPS];
} RindSweep;

/* Both fill in SELF, tell REPORT of their progress, and fail if it is cancelled. */
gboolean rind_sweep_fruit (RindSweep *self, const RindProbe *probe, RindSegmenter *segmenter, RindReport *report,
                           GError **error);

/* Up to MOST_FRUIT of the true fruit that nothing hides, taken evenly from all photos. Fails if there is none. */
gboolean rind_sweep_set (RindSweep *self, const RindEvaluation *evaluation, int most_fruit, RindSegmenter *segmenter,
                         RindReport *report, GError **error);

RindPlot *rind_sweeps_plot (const RindSweep *sweeps, int n_sweeps);
