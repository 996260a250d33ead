/* The deformation step. Tensors are [count, 1, vertices, channels]. */
#include "engine/networks/rind-snake.h"

#include "engine/networks/rind-layers.h"

/* Nine taps around the closed contour. */
static RindTensor *
circular_conv (RindScope scope, RindTensor *x, int width, int dilation)
{
  RindTensor *wrapped = RIND_APPLY (RIND_OP_WRAP, (x), .offset = 4 * dilation);
  RindWindow window = { .height = 1, .width = 9, .stride = 1, .dilation = dilation };

  return rind_name (scope, rind_activation (rind_conv_bn (scope, wrapped, width, window), RIND_RELU));
}

/* DSConv (StrawSnake eq. 2 and 3). The paper computes it over the map; the snake reads it at the vertices alone. */
static RindTensor *
dsconv (RindScope scope, const RindSight *sight, RindTensor *contour, RindTensor *frame)
{
  RindTensor *centre = rind_sample (sight, RIND_MAP_FEATURES, contour);
  RindTensor *bends = rind_output_layer (rind_enter (scope, "bend"), centre, RIND_N_ARM_TAPS - 1);
  RindTensor *points = RIND_APPLY (RIND_OP_ARMS, (contour, frame, bends), 0); /* [count, vertices, taps, 2] */
  RindTensor *taps = rind_sample (sight, RIND_MAP_FEATURES, points);

  taps = rind_reshape (taps, (RindDims){ contour->dims.n, 1, contour->dims.w, RIND_N_ARM_TAPS * RIND_N_FEATURES });
  return rind_name (scope, rind_activation (rind_linear (rind_enter (scope, "mix"), taps, RIND_N_FEATURES), RIND_RELU));
}

/* MFRB: self-attention fusion over the vertices (StrawSnake eq. 4), then residual channel gating (eq. 5). */
static RindTensor *
mfrb (RindScope scope, RindTensor *x)
{
  RindTensor *gain = rind_weight (scope, "gain", (RindDims){ 1, 1, 1, 1 }, (RindWeightStart){ .mean = 0.1F });
  int width = x->dims.c;

  x = RIND_APPLY (RIND_OP_MULTIPLY_ADD, (rind_attention (x, x, x), gain, x), 0);
  x = rind_layer_norm (rind_enter (scope, "norm"), x);

  RindTensor *gate = rind_linear (rind_enter (scope, "gate"), RIND_APPLY (RIND_OP_MEAN, (x), 0), width);

  x = RIND_APPLY (RIND_OP_MULTIPLY_ADD, (x, rind_activation (gate, RIND_SIGMOID), x), 0);
  return rind_name (scope, rind_linear (rind_enter (scope, "out"), x, width));
}

/* Eight circular convolutions, with the states after each side by side. */
static RindTensor *
backbone (RindScope scope, RindTensor *x, int width)
{
  static const int dilations[] = { 1, 1, 1, 2, 2, 4, 4 };
  RindTensor *states[1 + G_N_ELEMENTS (dilations)] = { circular_conv (rind_enter (scope, "stem"), x, width, 1) };

  for (int i = 0; i < (int) G_N_ELEMENTS (dilations); i++)
    states[i + 1] =
        rind_add (states[i], circular_conv (rind_enter (scope, "blocks.%d", i), states[i], width, dilations[i]));
  return rind_concat (states, G_N_ELEMENTS (states));
}

/* From each vertex's own features and the whole contour's, to its offset and its expected error. */
static RindTensor *
head (RindScope scope, RindTensor *local, RindTensor *fused)
{
  RindTensor *global = RIND_APPLY (RIND_OP_MAX_POOL, (fused), .window = { 1, fused->dims.w, 1, 0, 1 });
  RindTensor *x = rind_concat_pair (local, RIND_APPLY (RIND_OP_STRETCH, (global), .dims = fused->dims));

  x = rind_hidden (rind_enter (scope, "0"), x, 256);
  x = rind_hidden (rind_enter (scope, "1"), x, 64);
  return rind_name (scope, rind_output_layer (rind_enter (scope, "2"), x, 3));
}

RindDeformation
rind_snake (RindScope scope, RindSnakeOptions options, const RindSight *sight, RindTensor *contour, RindTensor *pinned)
{
  RindTensor *frame = RIND_APPLY (RIND_OP_FRAME, (contour), 0);
  RindTensor *x = options.has_dsconv ? dsconv (rind_enter (scope, "dsconv"), sight, contour, frame)
                                     : rind_sample (sight, RIND_MAP_FEATURES, contour);
  RindTensor *place = RIND_APPLY (RIND_OP_PLACE, (contour, frame, pinned), 0);

  x = rind_add (x, rind_linear (rind_enter (scope, "place"), place, RIND_N_FEATURES));

  RindTensor *local = backbone (scope, x, options.width);                                 /* 8 * width */
  RindTensor *fused = rind_linear (rind_enter (scope, "fuse"), local, 2 * options.width); /* 2 * width */

  if (options.has_mfrb)
    local = fused = mfrb (rind_enter (scope, "mfrb"), fused);

  RindTensor *out = head (rind_enter (scope, "head"), local, fused);

  RindTensor *moved = RIND_APPLY (RIND_OP_MOVE, (contour, frame, out, pinned), 0);
  RindTensor *errors = RIND_APPLY (RIND_OP_ERROR, (frame, out), 0);

  return (RindDeformation){ moved, errors };
}
