/* Convolutions, norms and the small ops between them. */
#include "engine/networks/rind-layers.h"

#include <math.h>

RindWindow
rind_square (int size, int stride)
{
  return (RindWindow){ size, size, stride, size / 2, 1 };
}

static RindTensor *
filter (RindScope scope, const RindTensor *x, int width, RindWindow window)
{
  return rind_weight (scope, "weight", (RindDims){ width, window.height, window.width, x->dims.c });
}

static RindTensor *
per_channel (RindScope scope, const char *name, int width)
{
  return rind_weight (scope, name, (RindDims){ width, 1, 1, 1 });
}

RindTensor *
rind_conv (RindScope scope, RindTensor *x, int width, RindWindow window)
{
  return RIND_APPLY (RIND_OP_CONV, (x, filter (scope, x, width, window)), .window = window);
}

RindTensor *
rind_linear (RindScope scope, RindTensor *x, int width)
{
  RindWindow window = rind_square (1, 1);
  RindTensor *weight = filter (scope, x, width, window), *bias = per_channel (scope, "bias", width);

  return rind_name (scope, RIND_APPLY (RIND_OP_CONV, (x, weight, bias), .window = window));
}

RindTensor *
rind_batch_norm (RindScope scope, RindTensor *x)
{
  static const char *const names[] = { "weight", "bias", "running_mean", "running_var" };
  RindTensor *inputs[1 + G_N_ELEMENTS (names)] = { x };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    inputs[1 + i] = per_channel (scope, names[i], x->dims.c);
  return rind_apply (RIND_OP_BATCH_NORM, inputs, G_N_ELEMENTS (inputs), (RindParameters){ 0 });
}

RindTensor *
rind_layer_norm (RindScope scope, RindTensor *x)
{
  RindTensor *gain = per_channel (scope, "weight", x->dims.c), *bias = per_channel (scope, "bias", x->dims.c);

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
rind_reshape (RindTensor *x, RindDims dims)
{
  return RIND_APPLY (RIND_OP_RESHAPE, (x), .dims = dims);
}

RindTensor *
rind_flatten (RindTensor *x)
{
  return rind_reshape (x, (RindDims){ x->dims.n, 1, 1, x->dims.h * x->dims.w * x->dims.c });
}

RindTensor *
rind_slice (RindTensor *x, int first_channel, int n_channels)
{
  return RIND_APPLY (RIND_OP_SLICE, (x), .offset = first_channel, .dims.c = n_channels);
}

RindTensor *
rind_concat (RindTensor *const *parts, int n_parts)
{
  return rind_apply (RIND_OP_CONCAT, parts, n_parts, (RindParameters){ 0 });
}

RindTensor *
rind_concat_pair (RindTensor *a, RindTensor *b)
{
  return RIND_APPLY (RIND_OP_CONCAT, (a, b), 0);
}

RindTensor *
rind_attention (RindTensor *query, RindTensor *key, RindTensor *value)
{
  RindTensor *scores = RIND_APPLY (RIND_OP_MATMUL, (query, key), .transposes = TRUE);

  scores->type = RIND_FLOAT32; /* unscaled, they can pass fp16's range */

  RindTensor *shares = RIND_APPLY (RIND_OP_SOFTMAX, (scores), .factors = { 1 / sqrtf (query->dims.c) });

  return RIND_APPLY (RIND_OP_MATMUL, (shares, value), 0);
}
