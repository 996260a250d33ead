/* Each op's name, result type and shape rule. */
#include "engine/graph/rind-ops.h"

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

  g_assert (a.n == b.n && a.c == (tensor->parameters.transposes ? b.c : b.h * b.w));
  return with_channels (a, tensor->parameters.transposes ? b.h * b.w : b.c);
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
  RindDims dims = { 1, 1, 0, sizeof (RindDetection) / sizeof (float) };

  for (int i = 0; i < tensor->n_inputs; i += 2)
    dims.w += rind_dims_rows (tensor->inputs[i]->dims);
  return dims;
}

static RindDims
frame_shape (const RindTensor *tensor)
{
  return with_channels (mean_shape (tensor), 3);
}

static RindDims
place_shape (const RindTensor *tensor)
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

#define OP(op, name_, result_, shape_)                                                                                 \
  [RIND_OP_##op] = { .name = (name_), .result = RIND_RESULT_##result_, .shape = (shape_) }

static const RindOpInfo ops[RIND_N_OPS] = {
  OP (INPUT, "input", EXACT, NULL),
  OP (WEIGHT, "weight", EXACT, NULL),
  OP (RESHAPE, "reshape", LIKE_INPUT, reshape_shape),
  OP (SLICE, "slice", LIKE_INPUT, slice_shape),
  OP (CONCAT, "concat", LIKE_INPUT, concat_shape),
  OP (CONV, "conv", MAP, conv_shape),
  OP (MATMUL, "matmul", MAP, matmul_shape),
  OP (NORMALISE, "normalise", MAP, like_first),
  OP (STRETCH, "stretch", LIKE_INPUT, as_given),
  OP (SUM, "sum", LIKE_INPUT, like_first),
  OP (MULTIPLY_ADD, "multiply-add", MAP, like_first),
  OP (ACTIVATE, "activate", LIKE_INPUT, like_first),
  OP (BATCH_NORM, "batch-norm", MAP, like_first),
  OP (LAYER_NORM, "layer-norm", MAP, like_first),
  OP (SOFTMAX, "softmax", MAP, like_first),
  OP (MAX_POOL, "max-pool", LIKE_INPUT, window_shape),
  OP (MEAN, "mean", LIKE_INPUT, mean_shape),
  OP (WRAP, "wrap", LIKE_INPUT, wrap_shape),
  OP (CYCLE, "cycle", LIKE_INPUT, like_first),
  OP (SAMPLE, "sample", MAP, sample_shape),
  OP (DETECT, "detect", EXACT, detect_shape),
  OP (FRAME, "frame", EXACT, frame_shape),
  OP (PLACE, "place", MAP, place_shape),
  OP (ARMS, "arms", EXACT, arms_shape),
  OP (MOVE, "move", EXACT, like_first),
  OP (ERROR, "error", EXACT, error_shape),
  OP (INITIAL, "initial", EXACT, initial_shape),
  OP (DIAMOND, "diamond", EXACT, as_given),
  OP (OCTAGON, "octagon", EXACT, as_given),
};

const RindOpInfo *
rind_op_get_info (RindOp op)
{
  return &ops[op];
}
