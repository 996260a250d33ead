/* YOLOv8-n: a C2f backbone, a PAN neck and an anchor-free head. */
#include "engine/networks/rind-yolo.h"

#include "engine/networks/rind-layers.h"

#define N_BINS 16

RindTensor *
rind_c2f (RindScope scope, RindTensor *x, int width, int depth, gboolean is_residual)
{
  RindTensor *parts[RIND_MAX_INPUTS] = { rind_conv_bn_silu (rind_enter (scope, "split"), x, width, 1, 1) };

  x = rind_slice (parts[0], width / 2, width / 2);
  for (int i = 0; i < depth; i++)
    {
      RindTensor *y = rind_conv_bn_silu (rind_enter (scope, "blocks.%d.0", i), x, width / 2, 3, 1);

      y = rind_conv_bn_silu (rind_enter (scope, "blocks.%d.1", i), y, width / 2, 3, 1);
      x = parts[1 + i] = is_residual ? rind_add (y, x) : y;
    }
  return rind_name (scope, rind_conv_bn_silu (rind_enter (scope, "out"), rind_concat (parts, 1 + depth), width, 1, 1));
}

/* SPPF: chained 5x5 pools see as far as 5x5, 9x9 and 13x13 ones, for less work. */
static RindTensor *
sppf (RindScope scope, RindTensor *x)
{
  RindTensor *parts[4] = { rind_conv_bn_silu (rind_enter (scope, "squeeze"), x, x->dims.c / 2, 1, 1) };

  for (int i = 1; i < 4; i++)
    parts[i] = RIND_APPLY (RIND_OP_MAX_POOL, (parts[i - 1]), .window = rind_square (5, 1));
  return rind_name (scope, rind_conv_bn_silu (rind_enter (scope, "out"), rind_concat (parts, 4), x->dims.c, 1, 1));
}

static RindTensor *
stage (RindScope scope, RindTensor *x, int width, int depth)
{
  x = rind_conv_bn_silu (rind_enter (scope, "0"), x, width, 3, 2);
  return rind_name (scope, rind_c2f (rind_enter (scope, "1"), x, width, depth, TRUE));
}

static RindTensor *
merge_down (RindScope scope, int level, RindTensor *coarser, RindTensor *x)
{
  return rind_c2f (rind_enter (scope, "up%d", level), rind_concat_pair (rind_upsample (coarser), x), x->dims.c, 1,
                   FALSE);
}

static RindTensor *
merge_up (RindScope scope, int level, RindTensor *finer, RindTensor *x)
{
  RindTensor *shrunk = rind_conv_bn_silu (rind_enter (scope, "shrink%d", level - 1), finer, finer->dims.c, 3, 2);

  return rind_c2f (rind_enter (scope, "down%d", level), rind_concat_pair (shrunk, x), x->dims.c, 1, FALSE);
}

RindYoloPyramid
rind_yolo_pyramid (RindScope scope, RindTensor *x)
{
  RindTensor *c1 = rind_conv_bn_silu (rind_enter (scope, "stem"), x, 16, 3, 2);
  RindTensor *c2 = stage (rind_enter (scope, "stages.0"), c1, 32, 1);  /* stride 4 */
  RindTensor *c3 = stage (rind_enter (scope, "stages.1"), c2, 64, 2);  /* stride 8 */
  RindTensor *c4 = stage (rind_enter (scope, "stages.2"), c3, 128, 2); /* stride 16 */
  RindTensor *c5 =
      sppf (rind_enter (scope, "sppf"), stage (rind_enter (scope, "stages.3"), c4, 256, 1)); /* stride 32 */
  RindTensor *m4 = merge_down (scope, 4, c5, c4);
  RindTensor *p3 = merge_down (scope, 3, m4, c3);
  RindTensor *p4 = merge_up (scope, 4, p3, m4);
  RindTensor *p5 = merge_up (scope, 5, p4, c5);

  return (RindYoloPyramid){ c2, { p3, p4, p5 } };
}

static RindTensor *
branch (RindScope scope, RindTensor *x)
{
  return rind_conv_bn_silu (rind_enter (scope, "1"), rind_conv_bn_silu (rind_enter (scope, "0"), x, 64, 3, 1), 64, 3,
                            1);
}

RindTensor *
rind_yolo_detect (RindScope scope, const RindYoloPyramid *pyramid)
{
  RindTensor *heads[2 * RIND_N_YOLO_LEVELS];

  for (int i = 0; i < RIND_N_YOLO_LEVELS; i++)
    {
      RindScope sides = rind_enter (scope, "sides.%d", i), classes = rind_enter (scope, "classes.%d", i);

      heads[2 * i] = rind_output_layer (rind_enter (sides, "2"), branch (sides, pyramid->levels[i]), 4 * N_BINS);
      heads[2 * i + 1] = rind_label_layer (rind_enter (classes, "2"), branch (classes, pyramid->levels[i]), -6);
    }
  return rind_apply (RIND_OP_DETECT, heads, G_N_ELEMENTS (heads), (RindParameters){ 0 });
}
