/* Back-propagation, as more tensors in the same graph. */
#pragma once

#include "engine/graph/rind-graph.h"

/* The gradient of the loss with respect to one tensor, as far as the loss reads it directly. */
typedef struct
{
  RindTensor *tensor, *gradient;
} RindSeed;

/* Returns, by index, the gradient of each tensor that the graph held before, or NULL where there is none. A weight's is
 * in fp32 and has memory of its own, so it can be made external. */
RindTensor **rind_graph_add_gradients (RindGraph *graph, const RindSeed *seeds, int n_seeds);
