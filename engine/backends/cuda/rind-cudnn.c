/* Describes one operation to cuDNN, and takes the first engine that its heuristics offer and that suits. */
#include "engine/backends/cuda/rind-cudnn.h"

#include <gio/gio.h>

#define MOST_WORKSPACE (256 << 20)

typedef cudnnBackendDescriptor_t Descriptor;

typedef struct
{
  cudnnBackendAttributeName_t name;
  cudnnBackendAttributeType_t type;
  int64_t count;
  const void *values;
} Attribute;

struct _RindCudnnConv
{
  cudnnHandle_t handle;
  GPtrArray *descriptors;
  Descriptor plan;
  cudnnStatus_t status; /* the first failure; later calls do nothing */
};

static const int64_t ids[] = { 'x', 'w', 'y' };

gboolean
rind_cudnn_check (cudnnStatus_t status, GError **error)
{
  if (status != CUDNN_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "cuDNN: %s", cudnnGetErrorString (status));
  return status == CUDNN_STATUS_SUCCESS;
}

static Descriptor
create (RindCudnnConv *self, cudnnBackendDescriptorType_t type)
{
  Descriptor descriptor = NULL;

  if (self->status == CUDNN_STATUS_SUCCESS
      && (self->status = cudnnBackendCreateDescriptor (type, &descriptor)) == CUDNN_STATUS_SUCCESS)
    g_ptr_array_add (self->descriptors, descriptor);
  return descriptor;
}

/* ATTRIBUTES end with one of no values. */
static Descriptor
describe (RindCudnnConv *self, cudnnBackendDescriptorType_t type, const Attribute *attributes)
{
  Descriptor descriptor = create (self, type);

  for (const Attribute *next = attributes; next->count > 0 && self->status == CUDNN_STATUS_SUCCESS; next++)
    self->status = cudnnBackendSetAttribute (descriptor, next->name, next->type, next->count, next->values);
  if (self->status == CUDNN_STATUS_SUCCESS)
    self->status = cudnnBackendFinalize (descriptor);
  return descriptor;
}

/* Returns how many values there are. */
static int64_t
query (RindCudnnConv *self, Descriptor descriptor, cudnnBackendAttributeName_t name, cudnnBackendAttributeType_t type,
       int64_t most, void *values)
{
  int64_t count = 0;

  if (self->status == CUDNN_STATUS_SUCCESS)
    self->status = cudnnBackendGetAttribute (descriptor, name, type, most, &count, values);
  return self->status == CUDNN_STATUS_SUCCESS ? count : 0;
}

static void
forget_since (RindCudnnConv *self, guint n_kept)
{
  while (self->descriptors->len > n_kept)
    cudnnBackendDestroyDescriptor (g_ptr_array_steal_index (self->descriptors, self->descriptors->len - 1));
}

static Descriptor
describe_tensor (RindCudnnConv *self, const RindArray *array, const int64_t *id)
{
  static const cudnnDataType_t types[] = {
    [RIND_FLOAT32] = CUDNN_DATA_FLOAT, [RIND_FLOAT16] = CUDNN_DATA_HALF, [RIND_BFLOAT16] = CUDNN_DATA_BFLOAT16
  };
  RindDims dims = array->dims;
  const int64_t sizes[] = { dims.n, dims.c, dims.h, dims.w }, alignment = 16;
  const int64_t strides[] = { (int64_t) dims.h * dims.w * dims.c, 1, (int64_t) dims.w * dims.c, dims.c };
  const Attribute attributes[] = {
    { CUDNN_ATTR_TENSOR_DATA_TYPE, CUDNN_TYPE_DATA_TYPE, 1, &types[array->type] },
    { CUDNN_ATTR_TENSOR_DIMENSIONS, CUDNN_TYPE_INT64, 4, sizes },
    { CUDNN_ATTR_TENSOR_STRIDES, CUDNN_TYPE_INT64, 4, strides },
    { CUDNN_ATTR_TENSOR_UNIQUE_ID, CUDNN_TYPE_INT64, 1, id },
    { CUDNN_ATTR_TENSOR_BYTE_ALIGNMENT, CUDNN_TYPE_INT64, 1, &alignment },
    { 0 },
  };

  return describe (self, CUDNN_BACKEND_TENSOR_DESCRIPTOR, attributes);
}

static Descriptor
describe_window (RindCudnnConv *self, RindWindow window)
{
  const cudnnDataType_t sum_type = CUDNN_DATA_FLOAT;
  const cudnnConvolutionMode_t mode = CUDNN_CROSS_CORRELATION;
  const int64_t n_axes = 2, pads[] = { window.pad, window.pad }, strides[] = { window.stride, window.stride };
  const int64_t dilations[] = { window.height > 1 ? window.dilation : 1, window.dilation };
  const Attribute attributes[] = {
    { CUDNN_ATTR_CONVOLUTION_COMP_TYPE, CUDNN_TYPE_DATA_TYPE, 1, &sum_type },
    { CUDNN_ATTR_CONVOLUTION_CONV_MODE, CUDNN_TYPE_CONVOLUTION_MODE, 1, &mode },
    { CUDNN_ATTR_CONVOLUTION_SPATIAL_DIMS, CUDNN_TYPE_INT64, 1, &n_axes },
    { CUDNN_ATTR_CONVOLUTION_PRE_PADDINGS, CUDNN_TYPE_INT64, n_axes, pads },
    { CUDNN_ATTR_CONVOLUTION_POST_PADDINGS, CUDNN_TYPE_INT64, n_axes, pads },
    { CUDNN_ATTR_CONVOLUTION_DILATIONS, CUDNN_TYPE_INT64, n_axes, dilations },
    { CUDNN_ATTR_CONVOLUTION_FILTER_STRIDES, CUDNN_TYPE_INT64, n_axes, strides },
    { 0 },
  };

  return describe (self, CUDNN_BACKEND_CONVOLUTION_DESCRIPTOR, attributes);
}

static Descriptor
describe_operation (RindCudnnConv *self, RindOp op, const RindConvArrays *arrays, RindWindow window)
{
  static const struct
  {
    cudnnBackendDescriptorType_t type;
    cudnnBackendAttributeName_t x, filter, y, window, alpha, beta;
  } names[] = {
    [RIND_OP_CONV] = { CUDNN_BACKEND_OPERATION_CONVOLUTION_FORWARD_DESCRIPTOR,
                       CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_X, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_W,
                       CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_Y, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_CONV_DESC,
                       CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_ALPHA, CUDNN_ATTR_OPERATION_CONVOLUTION_FORWARD_BETA },
    [RIND_OP_CONV_INPUT_GRADIENT] = { CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_DATA_DESCRIPTOR,
                                      CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DX,
                                      CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_W,
                                      CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_DY,
                                      CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_CONV_DESC,
                                      CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_ALPHA,
                                      CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_DATA_BETA },
    [RIND_OP_CONV_FILTER_GRADIENT] = { CUDNN_BACKEND_OPERATION_CONVOLUTION_BACKWARD_FILTER_DESCRIPTOR,
                                       CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_X,
                                       CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DW,
                                       CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_DY,
                                       CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_CONV_DESC,
                                       CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_ALPHA,
                                       CUDNN_ATTR_OPERATION_CONVOLUTION_BWD_FILTER_BETA },
  };
  const float alpha = 1, beta = 0;
  Descriptor x = describe_tensor (self, &arrays->x, &ids[0]), filter = describe_tensor (self, &arrays->filter, &ids[1]);
  Descriptor y = describe_tensor (self, &arrays->y, &ids[2]), convolution = describe_window (self, window);
  const Attribute attributes[] = {
    { names[op].x, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &x },
    { names[op].filter, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &filter },
    { names[op].y, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &y },
    { names[op].window, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &convolution },
    { names[op].alpha, CUDNN_TYPE_FLOAT, 1, &alpha },
    { names[op].beta, CUDNN_TYPE_FLOAT, 1, &beta },
    { 0 },
  };

  return describe (self, names[op].type, attributes);
}

/* Tensor cores would round fp32 to TF32. */
static gboolean
is_precise (RindCudnnConv *self, Descriptor configuration, RindType type)
{
  Descriptor engine = create (self, CUDNN_BACKEND_ENGINE_DESCRIPTOR);
  cudnnBackendNumericalNote_t notes[CUDNN_NUMERICAL_NOTE_TYPE_COUNT];

  query (self, configuration, CUDNN_ATTR_ENGINECFG_ENGINE, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &engine);

  int64_t n_notes =
      query (self, engine, CUDNN_ATTR_ENGINE_NUMERICAL_NOTE, CUDNN_TYPE_NUMERICAL_NOTE, G_N_ELEMENTS (notes), notes);

  for (int i = 0; i < MIN (n_notes, (int) G_N_ELEMENTS (notes)); i++)
    if (notes[i] == CUDNN_NUMERICAL_NOTE_DOWN_CONVERT_INPUTS
        || notes[i] == CUDNN_NUMERICAL_NOTE_REDUCED_PRECISION_REDUCTION
        || (notes[i] == CUDNN_NUMERICAL_NOTE_TENSOR_CORE && type == RIND_FLOAT32))
      return FALSE;
  return TRUE;
}

/* An engine may turn out not to support the operation, and that is no failure. */
static void
try_configuration (RindCudnnConv *self, Descriptor configuration, RindType type, int64_t *workspace_size)
{
  const Attribute attributes[] = {
    { CUDNN_ATTR_EXECUTION_PLAN_HANDLE, CUDNN_TYPE_HANDLE, 1, &self->handle },
    { CUDNN_ATTR_EXECUTION_PLAN_ENGINE_CONFIG, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &configuration },
    { 0 },
  };
  Descriptor plan = is_precise (self, configuration, type)
                        ? describe (self, CUDNN_BACKEND_EXECUTION_PLAN_DESCRIPTOR, attributes)
                        : NULL;

  if (plan != NULL
      && query (self, plan, CUDNN_ATTR_EXECUTION_PLAN_WORKSPACE_SIZE, CUDNN_TYPE_INT64, 1, workspace_size) == 1
      && *workspace_size <= MOST_WORKSPACE)
    self->plan = plan;
  self->status = CUDNN_STATUS_SUCCESS;
}

static void
choose_plan (RindCudnnConv *self, Descriptor graph, cudnnBackendHeurMode_t mode, RindType type, int64_t *workspace_size)
{
  const Attribute attributes[] = {
    { CUDNN_ATTR_ENGINEHEUR_OPERATION_GRAPH, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &graph },
    { CUDNN_ATTR_ENGINEHEUR_MODE, CUDNN_TYPE_HEUR_MODE, 1, &mode },
    { 0 },
  };
  Descriptor heuristics = describe (self, CUDNN_BACKEND_ENGINEHEUR_DESCRIPTOR, attributes);
  int64_t n_offered = query (self, heuristics, CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_TYPE_BACKEND_DESCRIPTOR, 0, NULL);
  g_autofree Descriptor *configurations = g_new0 (Descriptor, n_offered + 1);

  for (int i = 0; i < n_offered; i++)
    configurations[i] = create (self, CUDNN_BACKEND_ENGINECFG_DESCRIPTOR);

  int64_t n_given =
      query (self, heuristics, CUDNN_ATTR_ENGINEHEUR_RESULTS, CUDNN_TYPE_BACKEND_DESCRIPTOR, n_offered, configurations);

  for (int i = 0; i < MIN (n_given, n_offered) && self->plan == NULL; i++)
    try_configuration (self, configurations[i], type, workspace_size);
  self->status = CUDNN_STATUS_SUCCESS;
}

RindCudnnConv *
rind_cudnn_conv_new (cudnnHandle_t handle, RindOp op, const RindConvArrays *arrays, RindWindow window,
                     gsize *workspace_size, GError **error)
{
  RindCudnnConv *self =
      g_memdup2 (&(RindCudnnConv){ .handle = handle, .descriptors = g_ptr_array_new () }, sizeof *self);
  Descriptor operation = describe_operation (self, op, arrays, window);
  const Attribute attributes[] = {
    { CUDNN_ATTR_OPERATIONGRAPH_HANDLE, CUDNN_TYPE_HANDLE, 1, &self->handle },
    { CUDNN_ATTR_OPERATIONGRAPH_OPS, CUDNN_TYPE_BACKEND_DESCRIPTOR, 1, &operation },
    { 0 },
  };
  Descriptor graph = describe (self, CUDNN_BACKEND_OPERATIONGRAPH_DESCRIPTOR, attributes);
  const cudnnBackendHeurMode_t modes[] = { CUDNN_HEUR_MODE_A, CUDNN_HEUR_MODE_FALLBACK };
  int64_t size = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (modes) && self->plan == NULL && self->status == CUDNN_STATUS_SUCCESS; i++)
    choose_plan (self, graph, modes[i], arrays->x.type, &size);
  *workspace_size = size;
  if (self->plan != NULL)
    return self;

  rind_cudnn_check (self->status != CUDNN_STATUS_SUCCESS ? self->status : CUDNN_STATUS_NOT_SUPPORTED, error);
  rind_cudnn_conv_free (self);
  return NULL;
}

void
rind_cudnn_conv_free (RindCudnnConv *self)
{
  forget_since (self, 0);
  g_ptr_array_unref (self->descriptors);
  g_free (self);
}

gboolean
rind_cudnn_conv_run (RindCudnnConv *self, const RindConvArrays *arrays, gpointer workspace, GError **error)
{
  void *const pointers[] = { arrays->x.data, arrays->filter.data, arrays->y.data };
  const Attribute attributes[] = {
    { CUDNN_ATTR_VARIANT_PACK_DATA_POINTERS, CUDNN_TYPE_VOID_PTR, G_N_ELEMENTS (pointers), pointers },
    { CUDNN_ATTR_VARIANT_PACK_UNIQUE_IDS, CUDNN_TYPE_INT64, G_N_ELEMENTS (ids), ids },
    { CUDNN_ATTR_VARIANT_PACK_WORKSPACE, CUDNN_TYPE_VOID_PTR, 1, &workspace },
    { 0 },
  };
  guint n_kept = self->descriptors->len;

  self->status = CUDNN_STATUS_SUCCESS;

  Descriptor pack = describe (self, CUDNN_BACKEND_VARIANT_PACK_DESCRIPTOR, attributes);

  if (self->status == CUDNN_STATUS_SUCCESS)
    self->status = cudnnBackendExecute (self->handle, self->plan, pack);
  forget_since (self, n_kept);
  return rind_cudnn_check (self->status, error);
}
