/* Times a network on a fixed amount of work: 896x672 pixels in host memory to 16 contours in host memory. */
#pragma once

#include "engine/inference/rind-segmenter.h"
#include "io/rind-report.h"

typedef struct
{
  double first_ms;               /* with the planning that a new size of photo needs */
  double network_ms, fastest_ms; /* the median and the least of the later runs */
  int n_runs;
} RindTiming;

gboolean rind_bench (RindSegmenter *segmenter, RindTiming *timing, RindReport *report, GError **error);
