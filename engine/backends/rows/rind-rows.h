/* Computes one row of any op that has a shared body. */
#pragma once

#include "engine/backends/rows/rind-contour-gradient-rows.h"
#include "engine/backends/rows/rind-contour-loss-rows.h"
#include "engine/backends/rows/rind-contour-rows.h"
#include "engine/backends/rows/rind-detector-loss-rows.h"
#include "engine/backends/rows/rind-detector-rows.h"
#include "engine/backends/rows/rind-learning-rows.h"
#include "engine/backends/rows/rind-map-gradient-rows.h"
#include "engine/backends/rows/rind-map-rows.h"

RIND_BODY void
rind_forward_row (RindOp op, const RindCall *call, RindCell cell, RindRow out)
{
  switch (op)
    {
    case RIND_OP_NORMALISE:
      rind_normalise_row (call, cell, out);
      break;
    case RIND_OP_STRETCH:
      rind_copy_row (rind_row_under (call, 0, cell), out, call->out.dims.c);
      break;
    case RIND_OP_SUM:
      rind_sum_row (call, cell, out);
      break;
    case RIND_OP_MULTIPLY_ADD:
      rind_multiply_add_row (call, cell, out);
      break;
    case RIND_OP_ACTIVATE:
      rind_activate_row (call->parameters.activation, rind_row (&call->in[0], cell.index), out, call->out.dims.c);
      break;
    case RIND_OP_BATCH_NORM:
      rind_batch_norm_row (call, cell, out);
      break;
    case RIND_OP_LAYER_NORM:
      rind_layer_norm_row (call, cell, out);
      break;
    case RIND_OP_SOFTMAX:
      rind_softmax_row (call, cell, out);
      break;
    case RIND_OP_MAX_POOL:
      rind_max_pool_row (call, cell, out);
      break;
    case RIND_OP_MEAN:
      rind_mean_row (call, cell, out);
      break;
    case RIND_OP_WRAP:
      rind_copy_row (rind_row_around (&call->in[0], cell.n, cell.x - call->parameters.offset), out, call->out.dims.c);
      break;
    case RIND_OP_CYCLE:
      rind_cycle_row (call, cell, out);
      break;
    case RIND_OP_SAMPLE:
      rind_sample_row (call, cell, out);
      break;
    case RIND_OP_DETECT:
      rind_detect_row (call, cell, out);
      break;
    case RIND_OP_FRAME:
      rind_frame_row (call, cell, out);
      break;
    case RIND_OP_PLACE:
      rind_place_row (call, cell, out);
      break;
    case RIND_OP_ARMS:
      rind_arms_row (call, cell, out);
      break;
    case RIND_OP_MOVE:
      rind_move_row (call, cell, out);
      break;
    case RIND_OP_ERROR:
      rind_error_row (call, cell, out);
      break;
    case RIND_OP_INITIAL:
      rind_initial_row (call, cell, out);
      break;
    case RIND_OP_START:
      rind_start_row (call, cell, out);
      break;
    case RIND_OP_OCTAGON:
      rind_octagon_row (call, cell, out);
      break;
    default:
      break;
    }
}

RIND_BODY void
rind_backward_row (RindOp op, const RindCall *call, RindCell cell, RindRow out)
{
  switch (op)
    {
    case RIND_OP_FOLD:
      rind_fold_row (call, cell, out);
      break;
    case RIND_OP_TOTAL:
      rind_total_row (call, cell, out);
      break;
    case RIND_OP_MOMENTS:
      rind_moments_row (call, cell, out);
      break;
    case RIND_OP_ADAMW:
      rind_adamw_row (call, cell, out);
      break;
    case RIND_OP_SHRINK:
      rind_shrink_row (call, cell, out);
      break;
    case RIND_OP_WIDEN:
      rind_widen_row (call, cell, out);
      break;
    case RIND_OP_UNWRAP:
      rind_unwrap_row (call, cell, out);
      break;
    case RIND_OP_ARGMAX:
      rind_argmax_row (call, cell, out);
      break;
    case RIND_OP_UNPOOL:
      rind_unpool_row (call, cell, out);
      break;
    case RIND_OP_SCATTER:
      rind_scatter_row (call, cell, out);
      break;
    case RIND_OP_ACTIVATE_GRADIENT:
      rind_activate_gradient_row (call, cell, out);
      break;
    case RIND_OP_BATCH_NORM_GRADIENT:
      rind_batch_norm_gradient_row (call, cell, out);
      break;
    case RIND_OP_GAIN_GRADIENT:
      rind_gain_gradient_row (call, cell, out);
      break;
    case RIND_OP_LAYER_NORM_GRADIENT:
      rind_layer_norm_gradient_row (call, cell, out);
      break;
    case RIND_OP_SOFTMAX_GRADIENT:
      rind_softmax_gradient_row (call, cell, out);
      break;
    case RIND_OP_POINT_GRADIENT:
      rind_point_gradient_row (call, cell, out);
      break;
    case RIND_OP_ARMS_GRADIENT:
      rind_arms_gradient_row (call, cell, out);
      break;
    case RIND_OP_MOVE_GRADIENT:
      rind_move_gradient_row (call, cell, out);
      break;
    case RIND_OP_ERROR_GRADIENT:
      rind_error_gradient_row (call, cell, out);
      break;
    case RIND_OP_INITIAL_GRADIENT:
      rind_initial_gradient_row (call, cell, out);
      break;
    default:
      break;
    }
}

RIND_BODY void
rind_objective_row (RindOp op, const RindCall *call, RindCell cell, RindRow out)
{
  switch (op)
    {
    case RIND_OP_ALIGN:
      rind_align_row (call, cell, out);
      break;
    case RIND_OP_NEAREST:
      rind_nearest_row (call, cell, out);
      break;
    case RIND_OP_PIN:
      rind_pin_row (call, cell, out);
      break;
    case RIND_OP_FITNESS_CUT:
      rind_fitness_cut_row (call, cell, out);
      break;
    case RIND_OP_CELL_OWNER:
      rind_cell_owner_row (call, cell, out);
      break;
    case RIND_OP_BOX_STRENGTH:
      rind_box_strength_row (call, cell, out);
      break;
    case RIND_OP_CELL_TARGET:
      rind_cell_target_row (call, cell, out);
      break;
    case RIND_OP_POINT_LOSS:
      rind_point_loss_row (call, cell, out);
      break;
    case RIND_OP_KEY_LOSS:
      rind_key_loss_row (call, cell, out);
      break;
    case RIND_OP_ERROR_LOSS:
      rind_error_loss_row (call, cell, out);
      break;
    case RIND_OP_CENTRE_LOSS:
      rind_centre_loss_row (call, cell, out);
      break;
    case RIND_OP_CLASS_LOSS:
      rind_class_loss_row (call, cell, out);
      break;
    case RIND_OP_BOX_LOSS:
      rind_box_loss_row (call, cell, out);
      break;
    default:
      break;
    }
}

RIND_BODY void
rind_compute_row (RindOp op, const RindCall *call, RindCell cell)
{
  RindRow out = rind_row (&call->out, cell.index);

  if (op < RIND_OP_FOLD)
    rind_forward_row (op, call, cell, out);
  else if (op < RIND_OP_ALIGN)
    rind_backward_row (op, call, cell, out);
  else
    rind_objective_row (op, call, cell, out);
}
