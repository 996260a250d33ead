/* Rewrites a graph so that it makes fewer passes over memory. */
#pragma once

#include "engine/graph/rind-graph.h"

/* How many live tensors read each tensor, by index. The caller counts as a reader of each output. */
int *rind_graph_count_readers (const RindGraph *graph);

/* Folds batch norms into filters, and activations, residuals and stretches into their neighbours. */
void rind_graph_fuse (RindGraph *graph);

/* A weight's values, with the batch norm that was folded into it. Fails if any is not finite. */
float *rind_tensor_dup_weight (const RindTensor *tensor, GError **error);
