/* DLA-34: residual blocks in trees, whose roots aggregate all that lies below them. */
#include "engine/networks/rind-dla.h"

#include "engine/networks/rind-layers.h"

static RindTensor *
numbered_conv_bn (RindScope scope, RindTensor *x, int width, RindWindow window)
{
  return rind_batch_norm (rind_enter (scope, "1"), rind_conv (rind_enter (scope, "0"), x, width, window));
}

static RindTensor *
plain_level (RindScope scope, RindTensor *x, int width, int size, int stride)
{
  return rind_name (scope, rind_activation (numbered_conv_bn (scope, x, width, rind_square (size, stride)), RIND_RELU));
}

static RindTensor *
basic_block (RindScope scope, RindTensor *x, RindTensor *shortcut, int stride)
{
  int width = shortcut->dims.c;

  x = rind_conv (rind_enter (scope, "conv1"), x, width, rind_square (3, stride));
  x = rind_activation (rind_batch_norm (rind_enter (scope, "bn1"), x), RIND_RELU);
  x = rind_conv (rind_enter (scope, "conv2"), x, width, rind_square (3, 1));
  return rind_activation (rind_add (rind_batch_norm (rind_enter (scope, "bn2"), x), shortcut), RIND_RELU);
}

/* Two blocks and their root, which also takes in CHILDREN. BOTTOM is X at the tree's resolution. */
static RindTensor *
tree (RindScope scope, RindTensor *x, RindTensor *bottom, int width, RindTensor *const *children, int n_children)
{
  RindTensor *shortcut = bottom, *parts[4];

  if (bottom->dims.c != width)
    shortcut = numbered_conv_bn (rind_enter (scope, "project"), bottom, width, rind_square (1, 1));
  parts[1] = basic_block (rind_enter (scope, "tree1"), x, shortcut, x->dims.h / bottom->dims.h);
  parts[0] = basic_block (rind_enter (scope, "tree2"), parts[1], parts[1], 1);
  for (int i = 0; i < n_children; i++)
    parts[2 + i] = children[i];
  x = rind_conv_bn (rind_enter (scope, "root"), rind_concat (parts, 2 + n_children), width, rind_square (1, 1));
  return rind_activation (x, RIND_RELU);
}

/* Halves the resolution. Every level but the first aggregates its own input too. */
static RindTensor *
tree_level (RindScope scope, RindTensor *x, int width, int depth, gboolean aggregates_input)
{
  RindTensor *children[2] = { rind_max_pool (x, 2) };

  if (depth == 1)
    return rind_name (scope, tree (scope, x, children[0], width, children, aggregates_input));

  children[1] = tree (rind_enter (scope, "tree1"), x, children[0], width, NULL, 0);
  return rind_name (scope, tree (rind_enter (scope, "tree2"), children[1], children[1], width, children, 2));
}

void
rind_dla34 (RindScope scope, RindTensor *x, RindTensor *levels[RIND_N_DLA_LEVELS])
{
  static const int depths[RIND_N_DLA_LEVELS] = { 1, 2, 2, 1 };

  x = plain_level (rind_enter (scope, "base_layer"), x, 16, 7, 1);
  x = plain_level (rind_enter (scope, "level0"), x, 16, 3, 1);
  x = plain_level (rind_enter (scope, "level1"), x, 32, 3, 2);
  for (int i = 0; i < RIND_N_DLA_LEVELS; i++)
    x = levels[i] = tree_level (rind_enter (scope, "level%d", i + 2), x, 64 << i, depths[i], i > 0);
}
