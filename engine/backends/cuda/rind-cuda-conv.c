/* Convolutions and their gradients: on cuBLAS where the window is one pixel, and on cuDNN otherwise. */
#include "engine/backends/cuda/rind-cuda.h"

#include "engine/backends/cuda/rind-cudnn.h"
#include "engine/graph/rind-fusion.h"

typedef struct
{
  RindCudnnConv *cudnn; /* or NULL */
  gpointer filter;      /* the context's, or NULL unless the filter is constant */
} Conv;

static gboolean
is_pointwise (RindWindow window)
{
  return window.height == 1 && window.width == 1 && window.stride == 1;
}

gboolean
rind_cuda_takes_slices (const RindTensor *tensor)
{
  return rind_backend.kernels[tensor->op].run != rind_cuda_run_conv || is_pointwise (tensor->parameters.window);
}

/* The filter is as the graph has it, in fp32. */
static RindConvArrays
arrays_of (const RindCall *call)
{
  if (call->op == RIND_OP_CONV_INPUT_GRADIENT)
    return (RindConvArrays){ call->out, call->in[1], call->in[0] };
  if (call->op == RIND_OP_CONV_FILTER_GRADIENT)
    return (RindConvArrays){ call->in[1], call->out, call->in[0] };
  return (RindConvArrays){ call->in[0], call->in[1], call->out };
}

static RindArray
stored_as (RindArray array, RindType type, gpointer data)
{
  return (RindArray){ data, type, array.dims, array.dims.c };
}

static gboolean
convert (RindContext *context, RindArray from, RindArray to, GError **error)
{
  return rind_cuda_run_rows (context, &(RindCall){ .op = RIND_OP_STRETCH, .n_inputs = 1, .in = { from }, .out = to },
                             error);
}

/* Through the scratch memory, which is large enough. */
static gpointer
ensure_filter (RindContext *context, const RindTensor *tensor, RindArray wanted, GError **error)
{
  g_autofree char *key = g_strdup_printf ("%s %d", tensor->name, wanted.type);

  if ((wanted.data = g_hash_table_lookup (context->filters, key)) != NULL)
    return wanted.data;

  g_autofree float *values = rind_tensor_dup_weight (tensor, error);
  RindArray given = stored_as (wanted, RIND_FLOAT32, context->filter_scratch.memory);

  if (values == NULL || !rind_cuda_write (context, given.data, values, rind_tensor_get_size (tensor), error)
      || (wanted.data =
              rind_cuda_allocate (context, rind_dims_count (wanted.dims) * rind_type_size (wanted.type), error))
             == NULL)
    return NULL;
  if (!convert (context, given, wanted, error))
    {
      cudaFree (wanted.data);
      return NULL;
    }
  g_hash_table_insert (context->filters, g_steal_pointer (&key), wanted.data);
  return wanted.data;
}

gboolean
rind_cuda_prepare_conv (RindContext *context, RindStep *step, GError **error)
{
  const RindCall *call = &step->call;
  const RindTensor *filter = step->tensor->inputs[RIND_CONV_FILTER];
  RindConvArrays arrays = arrays_of (call);
  Conv *conv = step->kernel = g_new0 (Conv, 1);
  gsize workspace_size = 0;

  arrays.filter = stored_as (arrays.filter, arrays.x.type, NULL);
  if (!rind_cuda_reserve (context, &context->filter_scratch, rind_dims_count (arrays.filter.dims) * sizeof (float),
                          error)
      || (rind_tensor_is_constant (filter)
          && (conv->filter = ensure_filter (context, filter, arrays.filter, error)) == NULL))
    return FALSE;
  if (is_pointwise (call->parameters.window))
    return TRUE;
  conv->cudnn =
      rind_cudnn_conv_new (context->cudnn, call->op, &arrays, call->parameters.window, &workspace_size, error);
  return conv->cudnn != NULL && rind_cuda_reserve (context, &context->cudnn_workspace, MAX (workspace_size, 1), error);
}

static gboolean
multiply (RindContext *context, const Conv *conv, RindOp op, const RindConvArrays *of, GError **error)
{
  if (conv->cudnn != NULL)
    return rind_cudnn_conv_run (conv->cudnn, of, context->cudnn_workspace.memory, error);
  if (op == RIND_OP_CONV_INPUT_GRADIENT)
    return rind_cuda_multiply (context, 1, &of->y, FALSE, &of->filter, FALSE, &of->x, error);
  if (op == RIND_OP_CONV_FILTER_GRADIENT)
    return rind_cuda_multiply (context, 1, &of->y, TRUE, &of->x, FALSE, &of->filter, error);
  return rind_cuda_multiply (context, 1, &of->x, FALSE, &of->filter, TRUE, &of->y, error);
}

gboolean
rind_cuda_run_conv (RindContext *context, const RindStep *step, GError **error)
{
  const Conv *conv = step->kernel;
  const RindCall *call = &step->call;
  RindConvArrays arrays = arrays_of (call);
  RindArray exact = arrays.filter;

  arrays.filter =
      stored_as (exact, arrays.x.type, conv->filter != NULL ? conv->filter : context->filter_scratch.memory);
  if (call->op == RIND_OP_CONV_FILTER_GRADIENT)
    return multiply (context, conv, call->op, &arrays, error) && convert (context, arrays.filter, exact, error);

  gboolean is_bare = call->n_inputs <= RIND_CONV_BIAS && call->parameters.activation == RIND_IDENTITY;

  return (conv->filter != NULL || convert (context, exact, arrays.filter, error))
         && multiply (context, conv, call->op, &arrays, error)
         && (is_bare || rind_cuda_run_rows (context, call, error));
}

void
rind_cuda_release_conv (gpointer kernel)
{
  g_clear_pointer (&((Conv *) kernel)->cudnn, rind_cudnn_conv_free);
  g_free (kernel);
}
