/* DLA-34 (Yu et al., Deep Layer Aggregation), the green-fruit network's backbone. */
#pragma once

#include "engine/graph/rind-graph.h"

#define RIND_N_DLA_LEVELS 4

/* Sets LEVELS to the maps at strides 4, 8, 16 and 32, of 64, 128, 256 and 512 channels. */
void rind_dla34 (RindScope scope, RindTensor *x, RindTensor *levels[RIND_N_DLA_LEVELS]);
