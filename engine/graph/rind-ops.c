/* Each op's name, result type, shape rule and gradient rule. */
#include "engine/graph/rind-ops.h"

#define N_DETECTION_CHANNELS (sizeof (RindDetection) / sizeof (float))

static RindDims
with_channels (RindDims dims, int channels)
{
  dims.c = channels;
  return dims;
}

static RindDims
like_first (const RindTensor *tensor)
{
  return tensor->inputs[0]->dims;
}

static RindDims
as_given (const RindTensor *tensor)
{
  return tensor->parameters.dims;
}

static RindDims
reshape_shape (const RindTensor *tensor)
{
  g_assert (rind_dims_count (as_given (tensor)) == rind_dims_count (like_first (tensor)));
  return as_given (tensor);
}

static RindDims
slice_shape (const RindTensor *tensor)
{
  g_assert (tensor->parameters.offset + as_given (tensor).c <= like_first (tensor).c);
  return with_channels (like_first (tensor), as_given (tensor).c);
}

static RindDims
concat_shape (const RindTensor *tensor)
{
  RindDims dims = with_channels (like_first (tensor), 0);

  for (int i = 0; i < tensor->n_inputs; i++)
    {
      g_assert (rind_dims_rows (tensor->inputs[i]->dims) == rind_dims_rows (dims));
      dims.c += tensor->inputs[i]->dims.c;
    }
  return dims;
}

static RindDims
window_shape (const RindTensor *tensor)
{
  RindWindow window = tensor->parameters.window;
  RindDims dims = like_first (tensor);

  dims.h = (dims.h + 2 * window.pad - (window.height - 1) * window.dilation - 1) / window.stride + 1;
  dims.w = (dims.w + 2 * window.pad - (window.width - 1) * window.dilation - 1) / window.stride + 1;
  return dims;
}

static RindDims
conv_shape (const RindTensor *tensor)
{
  return with_channels (window_shape (tensor), tensor->inputs[RIND_CONV_FILTER]->dims.n);
}

static RindDims
matmul_shape (const RindTensor *tensor)
{
  RindDims a = like_first (tensor), b = tensor->inputs[1]->dims;
  int n_columns = tensor->parameters.transposes_b ? b.h * b.w : b.c;

  g_assert (a.n == b.n);
  return tensor->parameters.transposes_a ? (RindDims){ a.n, 1, a.c, n_columns } : with_channels (a, n_columns);
}

static RindDims
mean_shape (const RindTensor *tensor)
{
  return (RindDims){ like_first (tensor).n, 1, 1, like_first (tensor).c };
}

static RindDims
wrap_shape (const RindTensor *tensor)
{
  RindDims dims = like_first (tensor);

  dims.w += 2 * tensor->parameters.offset;
  return dims;
}

static RindDims
sample_shape (const RindTensor *tensor)
{
  return with_channels (tensor->inputs[1]->dims, like_first (tensor).c);
}

static RindDims
detect_shape (const RindTensor *tensor)
{
  RindDims dims = { like_first (tensor).n, 1, 0, N_DETECTION_CHANNELS };

  for (int i = 0; i < tensor->n_inputs; i += 2)
    dims.w += tensor->inputs[i]->dims.h * tensor->inputs[i]->dims.w;
  return dims;
}

static RindDims
frame_shape (const RindTensor *tensor)
{
  return with_channels (mean_shape (tensor), 3);
}

static RindDims
three_channels (const RindTensor *tensor)
{
  return with_channels (like_first (tensor), 3);
}

static RindDims
arms_shape (const RindTensor *tensor)
{
  return (RindDims){ like_first (tensor).n, like_first (tensor).w, RIND_N_ARM_TAPS, 2 };
}

static RindDims
error_shape (const RindTensor *tensor)
{
  return with_channels (tensor->inputs[1]->dims, 1);
}

static RindDims
initial_shape (const RindTensor *tensor)
{
  return (RindDims){ like_first (tensor).n, 1, tensor->inputs[1]->dims.c / 2, 2 };
}

static RindDims
align_shape (const RindTensor *tensor)
{
  return with_channels (mean_shape (tensor), 2 * like_first (tensor).w);
}

static RindDims
pin_shape (const RindTensor *tensor)
{
  return with_channels (mean_shape (tensor), RIND_PIN_CHANNELS * like_first (tensor).w);
}

static RindDims
one_channel (const RindTensor *tensor)
{
  return with_channels (like_first (tensor), 1);
}

static RindDims
owner_shape (const RindTensor *tensor)
{
  return with_channels (tensor->inputs[1]->dims, 3);
}

static RindDims
target_shape (const RindTensor *tensor)
{
  return with_channels (like_first (tensor), N_DETECTION_CHANNELS);
}

static RindDims
loss_shape (const RindTensor *tensor)
{
  return with_channels (like_first (tensor), like_first (tensor).c + (tensor->op == RIND_OP_BOX_LOSS ? 2 : 1));
}

static const RindOpInfo ops[RIND_N_OPS] = {
  [RIND_OP_INPUT] = { "input", RIND_RESULT_EXACT, NULL, NULL },
  [RIND_OP_WEIGHT] = { "weight", RIND_RESULT_EXACT, NULL, NULL },
  [RIND_OP_RESHAPE] = { "reshape", RIND_RESULT_LIKE_INPUT, reshape_shape, rind_reshape_gradient },
  [RIND_OP_SLICE] = { "slice", RIND_RESULT_LIKE_INPUT, slice_shape, rind_slice_gradient },
  [RIND_OP_CONCAT] = { "concat", RIND_RESULT_LIKE_INPUT, concat_shape, rind_concat_gradient },
  [RIND_OP_CONV] = { "conv", RIND_RESULT_MAP, conv_shape, rind_conv_gradient },
  [RIND_OP_CONV_INPUT_GRADIENT] = { "conv-input-gradient", RIND_RESULT_MAP, as_given, NULL },
  [RIND_OP_CONV_FILTER_GRADIENT] = { "conv-filter-gradient", RIND_RESULT_EXACT, as_given, NULL },
  [RIND_OP_MATMUL] = { "matmul", RIND_RESULT_MAP, matmul_shape, rind_matmul_gradient },
  [RIND_OP_NORMALISE] = { "normalise", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_STRETCH] = { "stretch", RIND_RESULT_LIKE_INPUT, as_given, rind_stretch_gradient },
  [RIND_OP_SUM] = { "sum", RIND_RESULT_LIKE_INPUT, like_first, rind_sum_gradient },
  [RIND_OP_MULTIPLY_ADD] = { "multiply-add", RIND_RESULT_MAP, like_first, rind_multiply_add_gradient },
  [RIND_OP_ACTIVATE] = { "activate", RIND_RESULT_LIKE_INPUT, like_first, rind_activate_gradient },
  [RIND_OP_BATCH_NORM] = { "batch-norm", RIND_RESULT_MAP, like_first, rind_batch_norm_gradient },
  [RIND_OP_LAYER_NORM] = { "layer-norm", RIND_RESULT_MAP, like_first, rind_layer_norm_gradient },
  [RIND_OP_SOFTMAX] = { "softmax", RIND_RESULT_MAP, like_first, rind_softmax_gradient },
  [RIND_OP_MAX_POOL] = { "max-pool", RIND_RESULT_LIKE_INPUT, window_shape, rind_max_pool_gradient },
  [RIND_OP_MEAN] = { "mean", RIND_RESULT_LIKE_INPUT, mean_shape, rind_mean_gradient },
  [RIND_OP_WRAP] = { "wrap", RIND_RESULT_LIKE_INPUT, wrap_shape, rind_wrap_gradient },
  [RIND_OP_CYCLE] = { "cycle", RIND_RESULT_LIKE_INPUT, like_first, rind_cycle_gradient },
  [RIND_OP_SAMPLE] = { "sample", RIND_RESULT_MAP, sample_shape, rind_sample_gradient },
  [RIND_OP_DETECT] = { "detect", RIND_RESULT_EXACT, detect_shape, NULL },
  [RIND_OP_FRAME] = { "frame", RIND_RESULT_EXACT, frame_shape, NULL },
  [RIND_OP_PLACE] = { "place", RIND_RESULT_MAP, three_channels, NULL },
  [RIND_OP_ARMS] = { "arms", RIND_RESULT_EXACT, arms_shape, rind_arms_gradient },
  [RIND_OP_MOVE] = { "move", RIND_RESULT_EXACT, like_first, rind_move_gradient },
  [RIND_OP_ERROR] = { "error", RIND_RESULT_EXACT, error_shape, rind_error_gradient },
  [RIND_OP_INITIAL] = { "initial", RIND_RESULT_EXACT, initial_shape, rind_initial_gradient },
  [RIND_OP_START] = { "start", RIND_RESULT_EXACT, as_given, NULL },
  [RIND_OP_OCTAGON] = { "octagon", RIND_RESULT_EXACT, as_given, NULL },
  [RIND_OP_FOLD] = { "fold", RIND_RESULT_EXACT, like_first, rind_fold_gradient },
  [RIND_OP_TOTAL] = { "total", RIND_RESULT_EXACT, as_given, NULL },
  [RIND_OP_MOMENTS] = { "moments", RIND_RESULT_EXACT, like_first, NULL },
  [RIND_OP_ADAMW] = { "adamw", RIND_RESULT_EXACT, like_first, NULL },
  [RIND_OP_SHRINK] = { "shrink", RIND_RESULT_EXACT, as_given, NULL },
  [RIND_OP_WIDEN] = { "widen", RIND_RESULT_LIKE_INPUT, as_given, NULL },
  [RIND_OP_UNWRAP] = { "unwrap", RIND_RESULT_LIKE_INPUT, as_given, NULL },
  [RIND_OP_ARGMAX] = { "argmax", RIND_RESULT_EXACT, window_shape, NULL },
  [RIND_OP_UNPOOL] = { "unpool", RIND_RESULT_LIKE_INPUT, as_given, NULL },
  [RIND_OP_SCATTER] = { "scatter", RIND_RESULT_EXACT, as_given, NULL },
  [RIND_OP_ACTIVATE_GRADIENT] = { "activate-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_BATCH_NORM_GRADIENT] = { "batch-norm-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_GAIN_GRADIENT] = { "gain-gradient", RIND_RESULT_EXACT, like_first, NULL },
  [RIND_OP_LAYER_NORM_GRADIENT] = { "layer-norm-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_SOFTMAX_GRADIENT] = { "softmax-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_POINT_GRADIENT] = { "point-gradient", RIND_RESULT_EXACT, like_first, NULL },
  [RIND_OP_ARMS_GRADIENT] = { "arms-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_MOVE_GRADIENT] = { "move-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_ERROR_GRADIENT] = { "error-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_INITIAL_GRADIENT] = { "initial-gradient", RIND_RESULT_MAP, like_first, NULL },
  [RIND_OP_ALIGN] = { "align", RIND_RESULT_EXACT, align_shape, NULL },
  [RIND_OP_NEAREST] = { "nearest", RIND_RESULT_EXACT, three_channels, NULL },
  [RIND_OP_PIN] = { "pin", RIND_RESULT_EXACT, pin_shape, NULL },
  [RIND_OP_FITNESS_CUT] = { "fitness-cut", RIND_RESULT_EXACT, one_channel, NULL },
  [RIND_OP_CELL_OWNER] = { "cell-owner", RIND_RESULT_EXACT, owner_shape, NULL },
  [RIND_OP_BOX_STRENGTH] = { "box-strength", RIND_RESULT_EXACT, one_channel, NULL },
  [RIND_OP_CELL_TARGET] = { "cell-target", RIND_RESULT_EXACT, target_shape, NULL },
  [RIND_OP_POINT_LOSS] = { "point-loss", RIND_RESULT_EXACT, loss_shape, NULL },
  [RIND_OP_KEY_LOSS] = { "key-loss", RIND_RESULT_EXACT, loss_shape, NULL },
  [RIND_OP_ERROR_LOSS] = { "error-loss", RIND_RESULT_EXACT, loss_shape, NULL },
  [RIND_OP_CENTRE_LOSS] = { "centre-loss", RIND_RESULT_EXACT, loss_shape, NULL },
  [RIND_OP_CLASS_LOSS] = { "class-loss", RIND_RESULT_EXACT, loss_shape, NULL },
  [RIND_OP_BOX_LOSS] = { "box-loss", RIND_RESULT_EXACT, loss_shape, NULL },
};

const RindOpInfo *
rind_op_get_info (RindOp op)
{
  return &ops[op];
}
