/* Fills a model from its parent, or from nothing. */
#include "engine/training/step/rind-derive.h"

#include "engine/networks/rind-network.h"

static void
relabel (RindModel *model, const RindModel *parent, const RindWeight *inherited, const RindTensor *tensor)
{
  g_autofree float *rows = rind_weight_dup_values (inherited);
  g_autofree float *values = g_new0 (float, rind_dims_count (tensor->dims));
  int n_rows = inherited->shape[0], width = tensor->dims.c;

  for (int label = 0; label < tensor->dims.n; label++)
    {
      gboolean is_known = g_strv_contains ((const char *const *) parent->labels, model->labels[label]);

      for (int row = 0; row < n_rows; row++)
        {
          float share = is_known ? g_str_equal (parent->labels[row], model->labels[label]) : 1.0F / n_rows;

          for (int i = 0; i < width; i++)
            values[label * width + i] += share * rows[row * width + i];
        }
    }
  rind_model_add_values (model, tensor->name, tensor->dims, values);
}

static void
add_weight (RindModel *model, const RindModel *parent, const RindTensor *tensor, GRand *random)
{
  const RindWeight *inherited = parent != NULL ? g_hash_table_lookup (parent->weights, tensor->name) : NULL;
  RindDims wanted = tensor->dims;

  if (inherited != NULL && tensor->start.is_per_label)
    wanted.n = g_strv_length (parent->labels);
  if (inherited == NULL || !rind_dims_equal (rind_weight_get_dims (inherited), wanted))
    rind_model_start_weight (model, tensor, random);
  else if (tensor->start.is_per_label)
    relabel (model, parent, inherited, tensor);
  else
    rind_model_share_weight (model, tensor->name, inherited);
}

gboolean
rind_model_derive (RindModel *model, const RindModel *parent, GRand *random, GError **error)
{
  g_autoptr (RindGraph) sketch = rind_network_sketch (&(RindNetwork){ 0 }, model, error);

  for (guint index = 0; sketch != NULL && index < sketch->tensors->len; index++)
    if (((RindTensor *) sketch->tensors->pdata[index])->op == RIND_OP_WEIGHT)
      add_weight (model, parent, sketch->tensors->pdata[index], random);
  return sketch != NULL;
}
