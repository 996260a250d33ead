/* Convolutions as oneDNN primitives, with bias, residual and activation fused. */
#include "engine/backends/cpu/rind-cpu.h"

#include "engine/graph/rind-fusion.h"

typedef struct
{
  char *name;
  RindLayout *layout;
  dnnl_memory_t memory;
} Filter;

enum
{
  ARGUMENT_SOURCE,
  ARGUMENT_DESTINATION,
  ARGUMENT_BIAS,
  ARGUMENT_RESIDUAL,
  N_BOUND_ARGUMENTS,
};

typedef struct
{
  dnnl_primitive_t primitive;
  dnnl_memory_t memories[N_BOUND_ARGUMENTS]; /* NULL where left out */
  dnnl_memory_t filter;                      /* the context's */
  int residual_post_op;
} Conv;

static RindLayout *
channels_last (RindDims dims)
{
  return rind_layout_new (4, (dnnl_dim_t[]){ dims.n, dims.c, dims.h, dims.w },
                          (dnnl_dim_t[]){ (dnnl_dim_t) dims.h * dims.w * dims.c, 1, dims.w * dims.c, dims.c });
}

void
rind_cpu_free_filter (gpointer data)
{
  Filter *filter = data;

  g_free (filter->name);
  rind_layout_free (filter->layout);
  dnnl_memory_destroy (filter->memory);
  g_free (filter);
}

static gboolean
reorder (RindContext *context, float *values, const RindLayout *plain, const RindLayout *packed, dnnl_memory_t to,
         GError **error)
{
  dnnl_primitive_desc_t description = NULL;
  dnnl_primitive_t primitive = NULL;
  dnnl_memory_t from = NULL;
  gboolean is_done = rind_onednn_check (dnnl_memory_create (&from, plain, context->engine, values), error)
                     && rind_onednn_check (dnnl_reorder_primitive_desc_create (&description, plain, context->engine,
                                                                               packed, context->engine, NULL),
                                           error)
                     && rind_onednn_check (dnnl_primitive_create (&primitive, description), error)
                     && rind_onednn_check (
                         dnnl_primitive_execute (primitive, context->stream, 2,
                                                 (dnnl_exec_arg_t[]){ { DNNL_ARG_FROM, from }, { DNNL_ARG_TO, to } }),
                         error);

  dnnl_primitive_destroy (primitive);
  dnnl_primitive_desc_destroy (description);
  dnnl_memory_destroy (from);
  return is_done;
}

static dnnl_memory_t
ensure_filter (RindContext *context, const RindTensor *tensor, const RindLayout *layout, GError **error)
{
  for (guint i = 0; i < context->filters->len; i++)
    {
      const Filter *filter = context->filters->pdata[i];

      if (g_str_equal (filter->name, tensor->name) && dnnl_memory_desc_equal (filter->layout, layout))
        return filter->memory;
    }

  g_autofree float *values = rind_tensor_dup_weight (tensor, error);
  g_autoptr (RindLayout) plain = channels_last (tensor->dims);
  dnnl_memory_t memory = NULL;

  if (values == NULL
      || !rind_onednn_check (dnnl_memory_create (&memory, layout, context->engine, DNNL_MEMORY_ALLOCATE), error)
      || !reorder (context, values, plain, layout, memory, error))
    {
      dnnl_memory_destroy (memory);
      return NULL;
    }
  g_ptr_array_add (context->filters, g_memdup2 (&(Filter){ g_strdup (tensor->name), rind_layout_copy (layout), memory },
                                                sizeof (Filter)));
  return memory;
}

/* The residual is a binary op: on AVX2, SiLU followed by oneDNN's sum falls to its slow reference kernel. */
static dnnl_primitive_attr_t
attributes_new (const RindParameters *parameters, const RindLayout *residual)
{
  dnnl_primitive_attr_t attributes = NULL;
  dnnl_post_ops_t post_ops = NULL;

  dnnl_primitive_attr_create (&attributes);
  dnnl_post_ops_create (&post_ops);
  if (residual != NULL && !parameters->adds_last)
    dnnl_post_ops_append_binary (post_ops, dnnl_binary_add, residual);
  rind_onednn_append_activation (post_ops, parameters->activation);
  if (residual != NULL && parameters->adds_last)
    dnnl_post_ops_append_binary (post_ops, dnnl_binary_add, residual);
  dnnl_primitive_attr_set_post_ops (attributes, post_ops);
  dnnl_post_ops_destroy (post_ops);
  return attributes;
}

gboolean
rind_cpu_prepare_conv (RindContext *context, RindStep *step, GError **error)
{
  const RindTensor *tensor = step->tensor, *weight = tensor->inputs[RIND_CONV_FILTER];
  RindDims dims = weight->dims;
  g_autoptr (RindLayout) source = channels_last (tensor->inputs[RIND_CONV_X]->dims);
  g_autoptr (RindLayout) destination = channels_last (tensor->dims);
  g_autoptr (RindLayout) filter = rind_layout_new (4, (dnnl_dim_t[]){ dims.n, dims.c, dims.h, dims.w }, NULL);
  g_autoptr (RindLayout) bias = rind_layout_new (1, (dnnl_dim_t[]){ dims.n }, (dnnl_dim_t[]){ 1 });
  const RindLayout *layouts[N_BOUND_ARGUMENTS] = {
    source,
    destination,
    tensor->inputs[RIND_CONV_BIAS] != NULL ? bias : NULL,
    tensor->inputs[RIND_CONV_RESIDUAL] != NULL ? destination : NULL,
  };
  dnnl_primitive_attr_t attributes = attributes_new (&tensor->parameters, layouts[ARGUMENT_RESIDUAL]);
  dnnl_primitive_desc_t description = NULL;
  Conv *conv = step->kernel = g_new0 (Conv, 1);
  gboolean is_ready =
      rind_onednn_check (rind_onednn_describe_conv (&description, context->engine, source, filter,
                                                    layouts[ARGUMENT_BIAS], destination, tensor->parameters.window,
                                                    attributes),
                         error)
      && rind_onednn_check (dnnl_primitive_create (&conv->primitive, description), error)
      && (conv->filter = ensure_filter (context, weight,
                                        dnnl_primitive_desc_query_md (description, dnnl_query_weights_md, 0), error))
             != NULL;

  for (int i = 0; is_ready && i < N_BOUND_ARGUMENTS; i++)
    is_ready = layouts[i] == NULL
               || rind_onednn_check (
                   dnnl_memory_create (&conv->memories[i], layouts[i], context->engine, DNNL_MEMORY_NONE), error);
  conv->residual_post_op = tensor->parameters.adds_last;
  dnnl_primitive_desc_destroy (description);
  dnnl_primitive_attr_destroy (attributes);
  return is_ready;
}

gboolean
rind_cpu_run_conv (RindContext *context, const RindStep *step, GError **error)
{
  const Conv *conv = step->kernel;
  const RindCall *call = &step->call;
  const int names[] = { DNNL_ARG_SRC, DNNL_ARG_DST, DNNL_ARG_BIAS,
                        DNNL_ARG_ATTR_MULTIPLE_POST_OP (conv->residual_post_op) | DNNL_ARG_SRC_1 };
  void *const data[] = { call->in[RIND_CONV_X].data, call->out.data, call->in[RIND_CONV_BIAS].data,
                         call->in[RIND_CONV_RESIDUAL].data };
  dnnl_exec_arg_t arguments[N_BOUND_ARGUMENTS + 1] = { { DNNL_ARG_WEIGHTS, conv->filter } };
  int n_arguments = 1;

  for (int i = 0; i < N_BOUND_ARGUMENTS; i++)
    if (conv->memories[i] != NULL)
      {
        dnnl_memory_set_data_handle (conv->memories[i], data[i]);
        arguments[n_arguments++] = (dnnl_exec_arg_t){ names[i], conv->memories[i] };
      }
  return rind_onednn_check (dnnl_primitive_execute (conv->primitive, context->stream, n_arguments, arguments), error);
}

void
rind_cpu_release_conv (gpointer kernel)
{
  Conv *conv = kernel;

  for (int i = 0; i < N_BOUND_ARGUMENTS; i++)
    dnnl_memory_destroy (conv->memories[i]);
  dnnl_primitive_destroy (conv->primitive);
  g_free (conv);
}
