/* A model's named weights. */
#include "engine/graph/rind-model.h"

#include <string.h>

RindDims
rind_weight_get_dims (const RindWeight *weight)
{
  return (RindDims){ weight->shape[0], weight->shape[2], weight->shape[3], weight->shape[1] };
}

/* A file's floats need not be aligned. */
static float
float_at (const void *data, gsize index)
{
  float value;

  memcpy (&value, (const char *) data + index * sizeof value, sizeof value);
  return value;
}

float *
rind_weight_dup_values (const RindWeight *weight)
{
  RindDims dims = rind_weight_get_dims (weight);
  const gint8 *stored = g_bytes_get_data (weight->values, NULL);
  const void *scales = weight->scales != NULL ? g_bytes_get_data (weight->scales, NULL) : NULL;
  float *values = g_new (float, rind_dims_count (dims));
  float *next = values;
  gsize n_taps = dims.h * dims.w;

  for (gsize output = 0; output < (gsize) dims.n; output++)
    for (gsize tap = 0; tap < n_taps; tap++)
      {
        gsize first = output * dims.c * n_taps + tap;
        float scale = scales != NULL ? float_at (scales, output) : 1;

        for (int input = 0; input < dims.c; input++)
          *next++ = scales != NULL ? stored[first + input * n_taps] * scale : float_at (stored, first + input * n_taps);
      }
  return values;
}

static void
weight_free (gpointer data)
{
  RindWeight *weight = data;

  g_bytes_unref (weight->values);
  g_bytes_unref (weight->scales);
  g_free (weight);
}

RindModel *
rind_model_new (void)
{
  RindModel *model = g_atomic_rc_box_new0 (RindModel);

  model->weights = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, weight_free);
  return model;
}

RindModel *
rind_model_new_like (const RindModel *model)
{
  RindModel *like = rind_model_new ();

  like->architecture = g_strdup (model->architecture);
  like->ablation = model->ablation;
  like->labels = g_strdupv (model->labels);
  like->licence = g_strdup (model->licence);
  return like;
}

RindModel *
rind_model_ref (RindModel *model)
{
  return g_atomic_rc_box_acquire (model);
}

static void
model_clear (gpointer data)
{
  RindModel *model = data;

  g_free (model->name);
  g_free (model->path);
  g_free (model->id);
  g_free (model->architecture);
  g_strfreev (model->labels);
  g_free (model->licence);
  g_free (model->provenance);
  g_hash_table_unref (model->weights);
}

void
rind_model_unref (RindModel *model)
{
  g_atomic_rc_box_release_full (model, model_clear);
}

void
rind_model_add_weight (RindModel *model, const char *name, RindWeight weight)
{
  g_hash_table_insert (model->weights, g_strdup (name), g_memdup2 (&weight, sizeof weight));
}

void
rind_model_share_weight (RindModel *model, const char *name, const RindWeight *weight)
{
  g_bytes_ref (weight->values);
  if (weight->scales != NULL)
    g_bytes_ref (weight->scales);
  rind_model_add_weight (model, name, *weight);
}

void
rind_model_add_values (RindModel *model, const char *name, RindDims dims, const float *values)
{
  float *stored = g_new (float, rind_dims_count (dims));
  gsize n_taps = dims.h * dims.w;

  for (gsize output = 0; output < (gsize) dims.n; output++)
    for (gsize tap = 0; tap < n_taps; tap++)
      for (int input = 0; input < dims.c; input++)
        stored[(output * dims.c + input) * n_taps + tap] = *values++;
  rind_model_add_weight (model, name,
                         (RindWeight){ .shape = { dims.n, dims.c, dims.h, dims.w },
                                       .values = g_bytes_new_take (stored, rind_dims_count (dims) * sizeof *stored) });
}
