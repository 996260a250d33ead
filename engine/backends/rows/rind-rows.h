/* Computes one row of any op that has a shared body. */
#pragma once

#include "engine/backends/rows/rind-contour-rows.h"
#include "engine/backends/rows/rind-map-rows.h"

RIND_BODY void
rind_compute_row (RindOp op, const RindCall *call, RindCell cell)
{
  RindRow out = rind_row (&call->out, cell.index);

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
    case RIND_OP_DIAMOND:
      rind_diamond_row (call, cell, out);
      break;
    case RIND_OP_OCTAGON:
      rind_octagon_row (call, cell, out);
      break;
    default:
      break;
    }
}
