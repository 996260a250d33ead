/* The gradient rules of the op table. */
#include "engine/graph/rind-gradient-rules.h"

/* OP on the inputs, with Y's parameters and the dims of Y's input INPUT. */
#define BACKWARD(op, y, input, inputs) backward (op, y, input, RIND_LIST inputs, G_N_ELEMENTS ((RIND_LIST inputs)))

static RindTensor *
backward (RindOp op, const RindTensor *y, int input, RindTensor *const *inputs, int n_inputs)
{
  RindParameters parameters = y->parameters;

  parameters.dims = y->inputs[input]->dims;
  return rind_apply (op, inputs, n_inputs, parameters);
}

static RindTensor *
times (RindTensor *x, float factor)
{
  return factor == 1 ? x : RIND_APPLY (RIND_OP_SUM, (x), .factors = { factor });
}

static RindTensor *
half_of (RindTensor *x, int which)
{
  return rind_slice (x, which * x->dims.c / 2, x->dims.c / 2);
}

void
rind_reshape_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = dy;
}

void
rind_slice_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = BACKWARD (RIND_OP_WIDEN, y, 0, (dy));
}

void
rind_concat_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  for (int i = 0, channel = 0; i < y->n_inputs; channel += y->inputs[i++]->dims.c)
    gradients[i] = rind_slice (dy, channel, y->inputs[i]->dims.c);
}

void
rind_conv_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[RIND_CONV_FILTER] =
      BACKWARD (RIND_OP_CONV_FILTER_GRADIENT, y, RIND_CONV_FILTER, (dy, y->inputs[RIND_CONV_X]));
  gradients[RIND_CONV_BIAS] = rind_total (dy, NULL);
  gradients[RIND_CONV_X] = BACKWARD (RIND_OP_CONV_INPUT_GRADIENT, y, RIND_CONV_X, (dy, y->inputs[RIND_CONV_FILTER]));
}

void
rind_matmul_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *a = y->inputs[0], *b = y->inputs[1];
  gboolean was_transposed = y->parameters.transposes_b;

  gradients[0] = RIND_APPLY (RIND_OP_MATMUL, (dy, b), .transposes_b = !was_transposed);
  gradients[1] = RIND_APPLY (RIND_OP_MATMUL, (was_transposed ? dy : a, was_transposed ? a : dy), .transposes_a = TRUE);
}

void
rind_stretch_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = BACKWARD (RIND_OP_SHRINK, y, 0, (dy));
}

void
rind_sum_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  for (int i = 0; i < y->n_inputs; i++)
    gradients[i] = times (dy, y->parameters.factors[i]);
}

/* B is one number, or one row for each contour. */
void
rind_multiply_add_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *a = y->inputs[0], *b = y->inputs[1];

  gradients[0] = RIND_APPLY (RIND_OP_MULTIPLY_ADD, (dy, b), 0);
  if (b->dims.c == 1)
    gradients[1] = rind_dot (dy, a);
  else
    gradients[1] = half_of (RIND_APPLY (RIND_OP_TOTAL, (dy, a), .dims = { b->dims.n, 1, 1, 2 * b->dims.c }), 1);
  gradients[2] = dy;
}

/* Where the output is enough, the input need not be kept, and the activation can be fused into what comes before. */
void
rind_activate_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] =
      BACKWARD (RIND_OP_ACTIVATE_GRADIENT, y, 0, (dy, y->parameters.activation == RIND_SILU ? y->inputs[0] : y));
}

/* A norm with fixed statistics is a plain scaling. With the batch's own, they depend on x too. */
void
rind_batch_norm_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *x = y->inputs[0], *gain = y->inputs[1], *mean = y->inputs[3], *variance = y->inputs[4];
  RindTensor *totals = rind_total (dy, x), *through_statistics = rind_tensor_is_constant (mean) ? NULL : totals;

  gradients[0] = RIND_APPLY (RIND_OP_BATCH_NORM_GRADIENT, (dy, x, gain, mean, variance, through_statistics), 0);
  gradients[1] = RIND_APPLY (RIND_OP_GAIN_GRADIENT, (mean, variance, totals), 0);
  gradients[2] = half_of (totals, 0);
}

void
rind_layer_norm_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *totals = rind_total (dy, RIND_APPLY (RIND_OP_LAYER_NORM, (y->inputs[0]), 0));

  gradients[0] = RIND_APPLY (RIND_OP_LAYER_NORM_GRADIENT, (dy, y->inputs[0], y->inputs[1]), 0);
  gradients[1] = half_of (totals, 1);
  gradients[2] = half_of (totals, 0);
}

void
rind_softmax_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = BACKWARD (RIND_OP_SOFTMAX_GRADIENT, y, 0, (dy, y));
}

void
rind_max_pool_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *sources = BACKWARD (RIND_OP_ARGMAX, y, 0, (y->inputs[0]));

  gradients[0] = BACKWARD (RIND_OP_UNPOOL, y, 0, (dy, sources));
}

void
rind_mean_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *share = times (dy, 1.0F / y->inputs[0]->dims.w);

  gradients[0] = BACKWARD (RIND_OP_STRETCH, y, 0, (share));
}

void
rind_wrap_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = BACKWARD (RIND_OP_UNWRAP, y, 0, (dy));
}

void
rind_cycle_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = RIND_APPLY (RIND_OP_CYCLE, (dy), .offset = -y->parameters.offset);
}

void
rind_sample_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  RindTensor *map = y->inputs[0], *points = y->inputs[1], *owners = y->inputs[2];
  RindDims bands = { map->dims.n, 1, map->dims.h / RIND_BAND_HEIGHT, RIND_BAND_HEIGHT * map->dims.w * map->dims.c };

  gradients[0] = RIND_APPLY (RIND_OP_SCATTER, (dy, points, owners), .dims = bands);
  gradients[1] = RIND_APPLY (RIND_OP_POINT_GRADIENT, (points, dy, map, owners), 0);
}

void
rind_arms_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[2] = RIND_APPLY (RIND_OP_ARMS_GRADIENT, (y->inputs[2], dy, y->inputs[1]), 0);
}

void
rind_move_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[2] = RIND_APPLY (RIND_OP_MOVE_GRADIENT, (y->inputs[2], dy, y->inputs[1], y->inputs[3]), 0);
}

void
rind_error_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[1] = RIND_APPLY (RIND_OP_ERROR_GRADIENT, (y->inputs[1], dy, y->inputs[0]), 0);
}

void
rind_initial_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[1] = RIND_APPLY (RIND_OP_INITIAL_GRADIENT, (y->inputs[1], dy, y->inputs[0], y), 0);
}

void
rind_fold_gradient (RindTensor *y, RindTensor *dy, RindTensor **gradients)
{
  gradients[0] = y->inputs[3] != NULL ? dy : RIND_APPLY (RIND_OP_FOLD, (dy, y->inputs[1], y->inputs[2]), 0);
}
