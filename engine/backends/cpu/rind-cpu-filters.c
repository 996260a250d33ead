/* Reorders filters, and keeps the constant ones. */
#include "engine/backends/cpu/rind-cpu-filters.h"

#include "engine/backends/rind-host-memory.h"
#include "engine/graph/rind-fusion.h"

typedef struct
{
  char *name;
  RindLayout *layout;
  gpointer data;
} Filter;

void
rind_cpu_free_filter (gpointer data)
{
  Filter *filter = data;

  g_free (filter->name);
  rind_layout_free (filter->layout);
  free (filter->data);
  g_free (filter);
}

gboolean
rind_reorder_init (RindReorder *self, RindContext *context, const RindLayout *plain, const RindLayout *packed,
                   GError **error)
{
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

gboolean
rind_reorder_run (const RindReorder *self, RindContext *context, void *plain, GError **error)
{
  dnnl_exec_arg_t arguments[] = {
    { self->unpacks ? DNNL_ARG_TO : DNNL_ARG_FROM, self->plain },
    { self->unpacks ? DNNL_ARG_FROM : DNNL_ARG_TO, self->packed },
  };

  dnnl_memory_set_data_handle (self->plain, plain);
  return rind_onednn_check (dnnl_primitive_execute (self->primitive, context->stream, 2, arguments), error);
}

void
rind_reorder_clear (RindReorder *self)
{
  dnnl_primitive_destroy (self->primitive);
  dnnl_memory_destroy (self->plain);
  dnnl_memory_destroy (self->packed);
}

gpointer
rind_cpu_ensure_filter (RindContext *context, const RindTensor *tensor, const RindLayout *plain,
                        const RindLayout *packed, GError **error)
{
  for (guint i = 0; i < context->filters->len; i++)
    {
      const Filter *filter = context->filters->pdata[i];

      if (g_str_equal (filter->name, tensor->name) && dnnl_memory_desc_equal (filter->layout, packed))
        return filter->data;
    }

  g_autofree float *values = rind_tensor_dup_weight (tensor, error);
  g_auto (RindReorder) reorder = { 0 };
  gpointer data = NULL;

  if (values == NULL || !rind_reorder_init (&reorder, context, plain, packed, error)
      || (data = rind_host_allocate (context, dnnl_memory_desc_get_size (packed), error)) == NULL)
    return NULL;
  dnnl_memory_set_data_handle (reorder.packed, data);
  if (!rind_reorder_run (&reorder, context, values, error))
    {
      free (data);
      return NULL;
    }
  g_ptr_array_add (context->filters,
                   g_memdup2 (&(Filter){ g_strdup (tensor->name), rind_layout_copy (packed), data }, sizeof (Filter)));
  return data;
}
