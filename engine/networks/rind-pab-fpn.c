/* PAB-FPN: PANet with CSP layers, then the balanced pyramid with non-local attention. */
#include "engine/networks/rind-pab-fpn.h"

#include "engine/networks/rind-layers.h"
#include "engine/networks/rind-network.h"

#define WIDTH 128

static RindTensor *
csp_layer (RindScope scope, RindTensor *a, RindTensor *b)
{
  RindTensor *x = rind_concat_pair (a, b);
  RindTensor *trunk = rind_conv_bn_silu (rind_enter (scope, "main"), x, WIDTH / 2, 1, 1);
  RindTensor *skip = rind_conv_bn_silu (rind_enter (scope, "skip"), x, WIDTH / 2, 1, 1);

  trunk = rind_conv_bn_silu (rind_enter (scope, "block.0"), trunk, WIDTH / 2, 1, 1);
  trunk = rind_conv_bn_silu (rind_enter (scope, "block.1"), trunk, WIDTH / 2, 3, 1);
  return rind_name (scope, rind_conv_bn_silu (rind_enter (scope, "out"), rind_concat_pair (trunk, skip), WIDTH, 1, 1));
}

/* Embedded Gaussian attention (eq. 2), at half width. */
static RindTensor *
non_local (RindScope scope, RindTensor *x)
{
  RindTensor *query = rind_linear (rind_enter (scope, "query"), x, WIDTH / 2);
  RindTensor *key = rind_linear (rind_enter (scope, "key"), x, WIDTH / 2);
  RindTensor *value = rind_linear (rind_enter (scope, "value"), x, WIDTH / 2);

  return rind_name (
      scope, rind_add (x, rind_output_layer (rind_enter (scope, "out"), rind_attention (query, key, value), WIDTH)));
}

/* The levels' mean at stride 16 (eq. 1) is refined and added to each. The paper stops there; here the levels are then
 * summed from the top into one map, so three of the balanced map's four shares meet at stride 16. */
static RindTensor *
balanced_pyramid (RindScope scope, RindTensor *const *p)
{
  RindTensor *terms[] = { rind_max_pool (p[0], 4), rind_max_pool (p[1], 2), p[2], rind_upsample (p[3]) };
  RindTensor *mean = rind_apply (RIND_OP_SUM, terms, 4, (RindParameters){ .factors = { 0.25F, 0.25F, 0.25F, 0.25F } });
  RindTensor *balanced = non_local (rind_enter (scope, "refine"), mean);
  RindTensor *x = rind_upsample (rind_add (p[3], rind_max_pool (balanced, 2)));

  return RIND_APPLY (RIND_OP_SUM, (x, p[2], balanced), .factors = { 1, 1, 3 });
}

static void
path_aggregation (RindScope scope, RindTensor **p)
{
  for (int i = RIND_N_DLA_LEVELS - 2; i >= 0; i--)
    p[i] = csp_layer (rind_enter (scope, "top_down.%d", i), rind_upsample (p[i + 1]), p[i]);
  for (int i = 0; i < RIND_N_DLA_LEVELS - 1; i++)
    {
      RindTensor *shrunk = rind_conv_bn_silu (rind_enter (scope, "shrink.%d", i), p[i], WIDTH, 3, 2);

      p[i + 1] = csp_layer (rind_enter (scope, "bottom_up.%d", i), shrunk, p[i + 1]);
    }
}

/* Without PAB-FPN, what is left is a plain pyramid. */
RindTensor *
rind_pab_fpn (RindScope scope, RindTensor *const levels[RIND_N_DLA_LEVELS])
{
  RindTensor *p[RIND_N_DLA_LEVELS], *x = NULL;

  for (int i = 0; i < RIND_N_DLA_LEVELS; i++)
    p[i] = rind_conv_bn_silu (rind_enter (scope, "lateral.%d", i), levels[i], WIDTH, 1, 1);
  if (scope.graph->model->ablation.lacks_pab_fpn)
    x = rind_add (rind_upsample (p[3]), p[2]);
  else
    {
      path_aggregation (scope, p);
      x = balanced_pyramid (scope, p);
    }
  x = rind_add (rind_upsample (rind_add (rind_upsample (x), p[1])), p[0]);
  return rind_conv_bn_silu (rind_enter (scope, "merge"), x, RIND_N_FEATURES, 3, 1);
}
