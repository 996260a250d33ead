/* Convolutions and their gradients as oneDNN primitives, with bias, residual and activation fused. */
#include "engine/backends/cpu/rind-cpu.h"

#include "engine/backends/rind-host-memory.h"
#include "engine/graph/rind-fusion.h"

typedef struct
{
  char *name;
  RindLayout *layout;
  dnnl_memory_t memory;
  gpointer data;
} Filter;

/* Between the graph's order of a filter and the one that a primitive wants. */
typedef struct
{
  dnnl_primitive_t primitive;
  dnnl_memory_t plain, packed;
  gboolean unpacks;
} Reorder;

/* The step's inputs in their order, and then its output. */
#define OUTPUT (RIND_CONV_RESIDUAL + 1)
#define N_OPERANDS (OUTPUT + 1)

typedef struct
{
  dnnl_primitive_t primitive;
  dnnl_exec_arg_t operands[N_OPERANDS]; /* without memory where left out */
  int filter;                           /* which operand */
  Reorder reorder;                      /* at each run, through the scratch memory, unless the filter is constant */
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
  free (filter->data);
  g_free (filter);
}

static gboolean
reorder_init (Reorder *self, RindContext *context, RindDims dims, const RindLayout *packed, GError **error)
{
  g_autoptr (RindLayout) plain = channels_last (dims);
  dnnl_engine_t engine = context->engine;
  dnnl_primitive_desc_t description = NULL;
  gboolean is_ready =
      rind_onednn_check (dnnl_memory_create (&self->plain, plain, engine, DNNL_MEMORY_NONE), error)
      && rind_onednn_check (dnnl_memory_create (&self->packed, packed, engine, DNNL_MEMORY_NONE), error)
      && rind_onednn_check (dnnl_reorder_primitive_desc_create (&description, self->unpacks ? packed : plain, engine,
                                                                self->unpacks ? plain : packed, engine, NULL),
                            error)
      && rind_onednn_check (dnnl_primitive_create (&self->primitive, description), error);

  dnnl_primitive_desc_destroy (description);
  return is_ready;
}

static gboolean
reorder_run (const Reorder *self, RindContext *context, void *plain, GError **error)
{
  dnnl_exec_arg_t arguments[] = {
    { self->unpacks ? DNNL_ARG_TO : DNNL_ARG_FROM, self->plain },
    { self->unpacks ? DNNL_ARG_FROM : DNNL_ARG_TO, self->packed },
  };

  dnnl_memory_set_data_handle (self->plain, plain);
  return rind_onednn_check (dnnl_primitive_execute (self->primitive, context->stream, 2, arguments), error);
}

static void
reorder_clear (Reorder *self)
{
  dnnl_primitive_destroy (self->primitive);
  dnnl_memory_destroy (self->plain);
  dnnl_memory_destroy (self->packed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reorder, reorder_clear)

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
  g_auto (Reorder) reorder = { 0 };
  gpointer data = NULL;

  if (values == NULL || !reorder_init (&reorder, context, tensor->dims, layout, error)
      || (data = rind_host_allocate (context, dnnl_memory_desc_get_size (layout), error)) == NULL)
    return NULL;
  dnnl_memory_set_data_handle (reorder.packed, data);
  if (!reorder_run (&reorder, context, values, error))
    {
      free (data);
      return NULL;
    }

  Filter filter = { g_strdup (tensor->name), rind_layout_copy (layout), g_steal_pointer (&reorder.packed), data };

  g_ptr_array_add (context->filters, g_memdup2 (&filter, sizeof filter));
  return filter.memory;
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

/* Which operand is which, and oneDNN's names for them. */
typedef struct
{
  int x, filter, y;
  int names[N_OPERANDS];
} Roles;

static Roles
roles_of (const RindTensor *tensor)
{
  int residual = DNNL_ARG_ATTR_MULTIPLE_POST_OP (tensor->parameters.adds_last) | DNNL_ARG_SRC_1;

  if (tensor->op == RIND_OP_CONV_INPUT_GRADIENT)
    return (Roles){ OUTPUT, 1, 0, { DNNL_ARG_DIFF_DST, DNNL_ARG_WEIGHTS, [OUTPUT] = DNNL_ARG_DIFF_SRC } };
  if (tensor->op == RIND_OP_CONV_FILTER_GRADIENT)
    return (Roles){ 1, OUTPUT, 0, { DNNL_ARG_DIFF_DST, DNNL_ARG_SRC, [OUTPUT] = DNNL_ARG_DIFF_WEIGHTS } };
  return (Roles){ 0, 1, OUTPUT, { DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_BIAS, residual, DNNL_ARG_DST } };
}

static const RindTensor *
operand (const RindTensor *tensor, int index)
{
  return index == OUTPUT ? tensor : tensor->inputs[index];
}

static gboolean
prepare_filter (RindContext *context, Conv *conv, const RindTensor *filter, const_dnnl_primitive_desc_t description,
                GError **error)
{
  gboolean is_gradient = conv->filter == OUTPUT;
  const RindLayout *packed =
      dnnl_primitive_desc_query_md (description, is_gradient ? dnnl_query_diff_weights_md : dnnl_query_weights_md, 0);
  dnnl_memory_t *memory = &conv->operands[conv->filter].memory;

  if (rind_tensor_is_constant (filter))
    return (*memory = ensure_filter (context, filter, packed, error)) != NULL;

  conv->reorder.unpacks = is_gradient;
  if (!reorder_init (&conv->reorder, context, filter->dims, packed, error))
    return FALSE;
  *memory = conv->reorder.packed;
  return rind_cpu_reserve_scratch (context, dnnl_memory_desc_get_size (packed), error);
}

gboolean
rind_cpu_prepare_conv (RindContext *context, RindStep *step, GError **error)
{
  const RindTensor *tensor = step->tensor;
  Roles roles = roles_of (tensor);
  RindDims dims = operand (tensor, roles.filter)->dims;
  g_autoptr (RindLayout) x = channels_last (operand (tensor, roles.x)->dims);
  g_autoptr (RindLayout) y = channels_last (operand (tensor, roles.y)->dims);
  g_autoptr (RindLayout) filter = rind_layout_new (4, (dnnl_dim_t[]){ dims.n, dims.c, dims.h, dims.w }, NULL);
  g_autoptr (RindLayout) bias = rind_layout_new (1, (dnnl_dim_t[]){ dims.n }, (dnnl_dim_t[]){ 1 });
  RindConvLayouts layouts = { x, filter, tensor->inputs[RIND_CONV_BIAS] != NULL ? bias : NULL, y,
                              tensor->parameters.window };
  dnnl_primitive_attr_t attributes =
      attributes_new (&tensor->parameters, tensor->inputs[RIND_CONV_RESIDUAL] != NULL ? y : NULL);
  dnnl_primitive_desc_t description = NULL;
  Conv *conv = step->kernel = g_new0 (Conv, 1);

  conv->filter = roles.filter;

  gboolean is_ready =
      rind_onednn_check (rind_onednn_describe_conv (&description, context->engine, tensor->op, &layouts, attributes),
                         error)
      && rind_onednn_check (dnnl_primitive_create (&conv->primitive, description), error)
      && prepare_filter (context, conv, operand (tensor, roles.filter), description, error);

  for (int i = 0; is_ready && i < N_OPERANDS; i++)
    {
      const RindLayout *layout = i == roles.x ? x : i == RIND_CONV_BIAS ? bias : y;

      conv->operands[i].arg = roles.names[i];
      if (i != roles.filter && operand (tensor, i) != NULL)
        is_ready = rind_onednn_check (
            dnnl_memory_create (&conv->operands[i].memory, layout, context->engine, DNNL_MEMORY_NONE), error);
    }
  dnnl_primitive_desc_destroy (description);
  dnnl_primitive_attr_destroy (attributes);
  return is_ready;
}

gboolean
rind_cpu_run_conv (RindContext *context, const RindStep *step, GError **error)
{
  const Conv *conv = step->kernel;
  const Reorder *reorder = &conv->reorder;
  const RindCall *call = &step->call;
  dnnl_exec_arg_t arguments[N_OPERANDS];
  int n_arguments = 0;

  for (int i = 0; i < N_OPERANDS; i++)
    if (conv->operands[i].memory != NULL)
      {
        if (i != conv->filter)
          dnnl_memory_set_data_handle (conv->operands[i].memory, i == OUTPUT ? call->out.data : call->in[i].data);
        arguments[n_arguments++] = conv->operands[i];
      }
  if (reorder->primitive != NULL)
    dnnl_memory_set_data_handle (reorder->packed, context->scratch);
  return (reorder->primitive == NULL || reorder->unpacks
          || reorder_run (reorder, context, call->in[RIND_CONV_FILTER].data, error))
         && rind_onednn_check (dnnl_primitive_execute (conv->primitive, context->stream, n_arguments, arguments), error)
         && (!reorder->unpacks || reorder_run (reorder, context, call->out.data, error));
}

void
rind_cpu_release_conv (gpointer kernel)
{
  Conv *conv = kernel;

  for (int i = 0; i < N_OPERANDS; i++)
    if (i != conv->filter)
      dnnl_memory_destroy (conv->operands[i].memory);
  reorder_clear (&conv->reorder);
  dnnl_primitive_destroy (conv->primitive);
  g_free (conv);
}
