/* How each op's gradient follows from that of its output. */
#pragma once

#include "engine/graph/rind-graph.h"

/* Adds to the graph the gradients of Y's inputs, given its own, and puts them in GRADIENTS. Those that nothing needs
 * are never computed. A contour that an op starts from gets none: each step learns from its own loss alone. */
typedef void RindGradientFunction (RindTensor *y, RindTensor *dy, RindTensor **gradients);
typedef RindGradientFunction *RindGradientRule;

RindGradientFunction rind_reshape_gradient;
RindGradientFunction rind_slice_gradient;
RindGradientFunction rind_concat_gradient;
RindGradientFunction rind_conv_gradient;
RindGradientFunction rind_matmul_gradient;
RindGradientFunction rind_stretch_gradient;
RindGradientFunction rind_sum_gradient;
RindGradientFunction rind_multiply_add_gradient;
RindGradientFunction rind_activate_gradient;
RindGradientFunction rind_batch_norm_gradient;
RindGradientFunction rind_layer_norm_gradient;
RindGradientFunction rind_softmax_gradient;
RindGradientFunction rind_max_pool_gradient;
RindGradientFunction rind_mean_gradient;
RindGradientFunction rind_wrap_gradient;
RindGradientFunction rind_cycle_gradient;
RindGradientFunction rind_sample_gradient;
RindGradientFunction rind_arms_gradient;
RindGradientFunction rind_move_gradient;
RindGradientFunction rind_error_gradient;
RindGradientFunction rind_initial_gradient;
RindGradientFunction rind_fold_gradient;
