/* Convolutions, norms and the small ops between them. */
#include "engine/networks/rind-layers.h"

#include <math.h>

#define SMALL 1.7e-3F /* a deviation of 0.001 */

static const RindWeightStart zeros = { .mean = 0 }, ones = { .mean = 1 };

RindWindow
rind_square (int size, int stride)
{
  return (RindWindow){ size, size, stride, size / 2, 1 };
}

static RindDims
per_channel (int width)
{
  return (RindDims){ width, 1, 1, 1 };
}

RindTensor *
rind_conv (RindScope scope, RindTensor *x, int width, RindWindow window)
{
  RindWeightStart start = { .reach = 1 / sqrtf (window.height * window.width * x->dims.c) };
  RindTensor *filter =
      rind_weight (scope, "weight", (RindDims){ width, window.height, window.width, x->dims.c }, start);

  return RIND_APPLY (RIND_OP_CONV, (x, filter), .window = window);
}

static RindTensor *
linear (RindScope scope, RindTensor *x, int width, RindWeightStart filter_start, RindWeightStart bias_start)
{
  RindTensor *filter = rind_weight (scope, "weight", (RindDims){ width, 1, 1, x->dims.c }, filter_start);
  RindTensor *bias = rind_weight (scope, "bias", per_channel (width), bias_start);

  return rind_name (scope, RIND_APPLY (RIND_OP_CONV, (x, filter, bias), .window = rind_square (1, 1)));
}

RindTensor *
rind_linear (RindScope scope, RindTensor *x, int width)
{
  RindWeightStart start = { .reach = 1 / sqrtf (x->dims.c) };

  return linear (scope, x, width, start, start);
}

RindTensor *
rind_output_layer (RindScope scope, RindTensor *x, int width)
{
  return linear (scope, x, width, (RindWeightStart){ .reach = SMALL }, zeros);
}

RindTensor *
rind_label_layer (RindScope scope, RindTensor *x, float start)
{
  return linear (scope, x, g_strv_length (scope.graph->model->labels), (RindWeightStart){ 0, SMALL, TRUE },
                 (RindWeightStart){ start, 0, TRUE });
}

/* With fixed statistics a norm is folded into its convolution, which saves three passes over the map in training too.
 * Its gain is then fixed as well, since the filter can learn the same. */
RindTensor *
rind_batch_norm (RindScope scope, RindTensor *conv)
{
  RindDims dims = per_channel (conv->dims.c);
  gboolean learns = rind_scope_learns (scope), tracks = learns && scope.graph->learning->learns_statistics;
  RindTensor *gain = (tracks ? rind_weight : rind_constant) (scope, "weight", dims, ones);
  RindTensor *bias = rind_weight (scope, "bias", dims, zeros);
  RindTensor *mean = rind_constant (scope, "running_mean", dims, zeros);
  RindTensor *variance = rind_constant (scope, "running_var", dims, ones);

  if (tracks)
    {
      RindTensor *totals = rind_total (conv, conv);
      RindTensor *moments =
          RIND_APPLY (RIND_OP_MOMENTS, (totals, mean, variance), .offset = rind_dims_rows (conv->dims));

      mean->is_external = variance->is_external = TRUE;
      mean = rind_slice (moments, 0, dims.n);
      variance = rind_slice (moments, dims.n, dims.n);
    }
  else if (learns)
    {
      RindTensor *filter = RIND_APPLY (RIND_OP_FOLD, (conv->inputs[RIND_CONV_FILTER], gain, variance), 0);

      bias = RIND_APPLY (RIND_OP_FOLD, (bias, gain, variance, mean), 0);
      return RIND_APPLY (RIND_OP_CONV, (conv->inputs[RIND_CONV_X], filter, bias), .window = conv->parameters.window);
    }
  return RIND_APPLY (RIND_OP_BATCH_NORM, (conv, gain, bias, mean, variance), 0);
}

RindTensor *
rind_layer_norm (RindScope scope, RindTensor *x)
{
  RindTensor *gain = rind_weight (scope, "weight", per_channel (x->dims.c), ones);
  RindTensor *bias = rind_weight (scope, "bias", per_channel (x->dims.c), zeros);

  return RIND_APPLY (RIND_OP_LAYER_NORM, (x, gain, bias), 0);
}

RindTensor *
rind_conv_bn (RindScope scope, RindTensor *x, int width, RindWindow window)
{
  return rind_batch_norm (rind_enter (scope, "bn"), rind_conv (rind_enter (scope, "conv"), x, width, window));
}

RindTensor *
rind_conv_bn_silu (RindScope scope, RindTensor *x, int width, int size, int stride)
{
  return rind_name (scope, rind_activation (rind_conv_bn (scope, x, width, rind_square (size, stride)), RIND_SILU));
}

RindTensor *
rind_hidden (RindScope scope, RindTensor *x, int width)
{
  x = rind_linear (rind_enter (scope, "0"), x, width);
  return rind_activation (rind_layer_norm (rind_enter (scope, "1"), x), RIND_SILU);
}

RindTensor *
rind_activation (RindTensor *x, RindActivation activation)
{
  return RIND_APPLY (RIND_OP_ACTIVATE, (x), .activation = activation);
}

RindTensor *
rind_add (RindTensor *a, RindTensor *b)
{
  return RIND_APPLY (RIND_OP_SUM, (a, b), .factors = { 1, 1 });
}

RindTensor *
rind_max_pool (RindTensor *x, int size)
{
  return RIND_APPLY (RIND_OP_MAX_POOL, (x), .window = { size, size, size, 0, 1 });
}

RindTensor *
rind_upsample (RindTensor *x)
{
  return RIND_APPLY (RIND_OP_STRETCH, (x), .dims = { x->dims.n, 2 * x->dims.h, 2 * x->dims.w, x->dims.c });
}

RindTensor *
rind_attention (RindTensor *query, RindTensor *key, RindTensor *value)
{
  RindTensor *scores = RIND_APPLY (RIND_OP_MATMUL, (query, key), .transposes_b = TRUE);

  scores->type = RIND_FLOAT32; /* unscaled, they can pass fp16's range */

  RindTensor *shares = RIND_APPLY (RIND_OP_SOFTMAX, (scores), .factors = { 1 / sqrtf (query->dims.c) });

  return RIND_APPLY (RIND_OP_MATMUL, (shares, value), 0);
}
