/* A dataset's photos, labels and ids. */
#include "io/datasets/rind-dataset.h"

RindDataset *
rind_dataset_new (void)
{
  RindDataset *dataset = g_new0 (RindDataset, 1);

  dataset->annotations = g_ptr_array_new_with_free_func ((GDestroyNotify) rind_annotation_unref);
  dataset->labels = g_ptr_array_new ();
  dataset->categories = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  dataset->label_of_id = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  dataset->id_of_photo = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) rind_annotation_unref, g_free);
  dataset->skipped_keys = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  return dataset;
}

static void
share_table (GHashTable **place, GHashTable *table)
{
  g_hash_table_unref (*place);
  *place = g_hash_table_ref (table);
}

void
rind_dataset_take_labels (RindDataset *dataset, const RindDataset *model)
{
  g_ptr_array_set_size (dataset->labels, 0);
  g_ptr_array_extend (dataset->labels, model->labels, NULL, NULL);
  share_table (&dataset->categories, model->categories);
  share_table (&dataset->label_of_id, model->label_of_id);
}

RindDataset *
rind_dataset_new_like (const RindDataset *model)
{
  RindDataset *dataset = rind_dataset_new ();

  dataset->format = model->format;
  rind_dataset_take_labels (dataset, model);
  share_table (&dataset->id_of_photo, model->id_of_photo);
  share_table (&dataset->skipped_keys, model->skipped_keys);
  dataset->credits = model->credits != NULL ? rind_json_ref (model->credits) : NULL;
  return dataset;
}

void
rind_dataset_free (RindDataset *dataset)
{
  g_ptr_array_unref (dataset->annotations);
  g_ptr_array_unref (dataset->labels);
  g_hash_table_unref (dataset->categories);
  g_hash_table_unref (dataset->label_of_id);
  g_hash_table_unref (dataset->id_of_photo);
  g_hash_table_unref (dataset->skipped_keys);
  g_clear_pointer (&dataset->credits, rind_json_unref);
  g_free (dataset);
}

RindAnnotation *
rind_dataset_add_copy (RindDataset *dataset, const RindAnnotation *annotation)
{
  RindAnnotation *copy = rind_annotation_copy (annotation);
  const char *id = g_hash_table_lookup (dataset->id_of_photo, annotation);

  if (id != NULL)
    g_hash_table_insert (dataset->id_of_photo, rind_annotation_ref (copy), g_strdup (id));
  g_ptr_array_add (dataset->annotations, copy);
  return copy;
}

void
rind_dataset_replace (RindDataset *dataset, guint index, RindAnnotation *annotation)
{
  g_autoptr (RindAnnotation) original = dataset->annotations->pdata[index];
  const char *id = g_hash_table_lookup (dataset->id_of_photo, original);

  rind_annotation_rename (annotation, original->name);
  if (annotation->role == RIND_ROLE_AUTOMATIC)
    annotation->role = original->role;
  if (id != NULL)
    g_hash_table_insert (dataset->id_of_photo, rind_annotation_ref (annotation), g_strdup (id));
  dataset->annotations->pdata[index] = annotation;
}

void
rind_dataset_count_skipped (RindDataset *dataset, const char *key, guint count)
{
  count += GPOINTER_TO_UINT (g_hash_table_lookup (dataset->skipped_keys, key));
  g_hash_table_insert (dataset->skipped_keys, g_strdup (key), GUINT_TO_POINTER (count));
}

GHashTable *
rind_dataset_index_labels (const RindDataset *dataset)
{
  GHashTable *indices = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < dataset->labels->len; i++)
    g_hash_table_insert (indices, dataset->labels->pdata[i], GUINT_TO_POINTER (i));
  return indices;
}

static int
compare_labels (const void *a, const void *b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

void
rind_dataset_complete_labels (RindDataset *dataset)
{
  g_autoptr (GHashTable) known = rind_dataset_index_labels (dataset);
  g_autoptr (GPtrArray) added = g_ptr_array_new ();

  for (guint i = 0; i < dataset->annotations->len; i++)
    {
      const RindAnnotation *annotation = dataset->annotations->pdata[i];

      for (guint j = 0; j < annotation->shapes->len; j++)
        {
          const RindShape *shape = annotation->shapes->pdata[j];

          if (rind_shape_encloses (shape) && g_hash_table_add (known, (gpointer) shape->label))
            g_ptr_array_add (added, (gpointer) shape->label);
        }
    }
  g_ptr_array_sort (added, compare_labels);
  g_ptr_array_extend (dataset->labels, added, NULL, NULL);
}
