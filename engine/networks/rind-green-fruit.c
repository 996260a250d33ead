/* The green-fruit network: DLA-34, PAB-FPN, a centre heat map, a learned initial contour, CMAD and two snakes. */
#include <glib/gi18n.h>

#include "engine/geometry/rind-ring.h"
#include "engine/networks/rind-layers.h"
#include "engine/networks/rind-pab-fpn.h"
#include "engine/networks/rind-snake.h"

enum
{
  MAP_FEATURES,
  MAP_SHAPES,
  N_MAPS,
};

static RindEncoding
encode (RindScope scope, RindTensor *pixels, int n_labels)
{
  RindTensor *levels[RIND_N_DLA_LEVELS];

  rind_dla34 (rind_enter (scope, "backbone"), RIND_APPLY (RIND_OP_NORMALISE, (pixels), 0), levels);

  RindTensor *features = rind_pab_fpn (rind_enter (scope, "neck"), levels);
  RindTensor *shapes = rind_conv_bn_silu (rind_enter (scope, "shape_map"), features, RIND_N_FEATURES, 3, 1);
  RindTensor *heat = rind_conv_bn_silu (rind_enter (scope, "heat.0"), features, RIND_N_FEATURES, 3, 1);

  heat = rind_activation (rind_linear (rind_enter (scope, "heat.1"), heat, n_labels), RIND_SIGMOID);
  heat->type = RIND_FLOAT32;
  return (RindEncoding){ { [MAP_FEATURES] = features, [MAP_SHAPES] = shapes }, heat };
}

static RindTensor *
initial_contour (RindScope scope, RindTensor *shapes, RindTensor *centre)
{
  RindTensor *x = RIND_APPLY (RIND_OP_SAMPLE, (shapes, centre), 0);

  x = rind_activation (rind_linear (rind_enter (scope, "0"), x, 256), RIND_RELU);
  x = rind_name (scope, rind_linear (rind_enter (scope, "2"), x, 1 + 2 * RIND_N_VERTICES));
  return RIND_APPLY (RIND_OP_INITIAL, (centre, x), 0);
}

/* A linear layer whose channels are read from tokens up to three STEPs away. */
static RindTensor *
cycle_fc (RindScope scope, RindTensor *x, int step)
{
  return rind_linear (rind_enter (scope, "fc"), RIND_APPLY (RIND_OP_CYCLE, (x), .offset = step), RIND_N_FEATURES);
}

static RindTensor *
cycle_mlp_block (RindScope scope, RindTensor *x)
{
  RindTensor *y = rind_layer_norm (rind_enter (scope, "norm1"), x);
  RindTensor *near = cycle_fc (rind_enter (scope, "near"), y, 1);
  RindTensor *mixed = rind_add (near, cycle_fc (rind_enter (scope, "far"), y, 5));

  mixed = rind_add (mixed, rind_linear (rind_enter (scope, "channel"), y, RIND_N_FEATURES));
  x = rind_add (x, rind_linear (rind_enter (scope, "project"), mixed, RIND_N_FEATURES));

  y = rind_layer_norm (rind_enter (scope, "norm2"), x);
  y = rind_activation (rind_linear (rind_enter (scope, "mlp.0"), y, 2 * RIND_N_FEATURES), RIND_SILU);
  return rind_name (scope, rind_add (x, rind_linear (rind_enter (scope, "mlp.2"), y, RIND_N_FEATURES)));
}

/* Cycle MLP aggregation deformation: the centre and all the vertices together give every offset. */
static RindTensor *
cmad (RindScope scope, RindTensor *features, RindTensor *centre, RindTensor *contour)
{
  RindTensor *frame = RIND_APPLY (RIND_OP_FRAME, (contour), 0);
  RindTensor *points = rind_concat_pair (centre, rind_flatten (contour));

  points = rind_reshape (points, (RindDims){ contour->dims.n, 1, 1 + RIND_N_VERTICES, 2 });

  RindTensor *x = RIND_APPLY (RIND_OP_SAMPLE, (features, points), 0);

  for (int i = 0; i < 2; i++)
    x = cycle_mlp_block (rind_enter (scope, "blocks.%d", i), x);
  x = rind_flatten (rind_linear (rind_enter (scope, "squeeze"), x, 16));
  x = rind_hidden (rind_enter (scope, "offsets.0"), x, 256);
  x = rind_reshape (rind_linear (rind_enter (scope, "offsets.1"), x, 2 * RIND_N_VERTICES), contour->dims);
  return RIND_APPLY (RIND_OP_MOVE, (contour, frame, x), 0);
}

static RindDeformation
deform (RindScope scope, int snake, RindTensor *features, RindTensor *contour, RindTensor *pinned)
{
  return rind_snake (rind_enter (scope, "snakes.%d", snake), (RindSnakeOptions){ .width = 128 }, features, contour,
                     pinned);
}

static RindOutlining
outline (RindScope scope, RindTensor *const *maps, RindTensor *centres)
{
  RindTensor *initial = initial_contour (rind_enter (scope, "shape"), maps[MAP_SHAPES], centres);
  RindTensor *coarse = cmad (rind_enter (scope, "cmad"), maps[MAP_FEATURES], centres, initial);
  RindOutlining outlining = { .n_stages = 2, .stages = { initial, coarse } };

  rind_network_add_snakes (&rind_green_fruit, scope, maps[MAP_FEATURES], &outlining);
  return outlining;
}

const RindNetwork rind_green_fruit = {
  .architecture = "green-fruit",
  .n_maps = N_MAPS,
  .n_snakes = 2,
  .stage_names = { N_("Initial contour"), N_("CMAD"), N_("First snake"), N_("Second snake") }, .encode = encode,
                                               .outline = outline, .deform = deform,
                  };
