/* From what a detector gives for every cell to a few prompts. */
#pragma once

#include <glib.h>

#include "engine/graph/rind-call.h"

#define RIND_MAX_DETECTIONS 2000 /* in one view */

/* Both return RindDetections that score at least LEAST, best first. */

/* The 3x3 maxima of a heat map [1, h, w, labels], as boxes without extent. */
GArray *rind_find_peaks (const float *heat, RindDims dims, float least);

/* The boxes that no better box overlaps much, whatever its label. */
GArray *rind_suppress_boxes (const RindDetection *cells, int n_cells, float least);
