/* Reads a model: its metadata, and weights that are floats or bytes with a scale for each output. */
#include "io/models/rind-model-file.h"

#include <cJSON.h>
#include <glib/gi18n.h>
#include <xxhash.h>

#include "engine/networks/rind-network.h"
#include "engine/rind-paths.h"
#include "io/models/rind-safetensors.h"
#include "io/rind-files.h"

#define EXTENSION ".safetensors"
#define MAX_FILE_SIZE (1 << 30)
#define MAX_LABELS 256

const char *const *
rind_get_bundled_models (void)
{
  static const char *const names[] = { "strawsnake", "green-fruit", NULL };

  return names;
}

/* NULL unless TEXT is a JSON list of names. */
static GStrv
parse_labels (const char *text)
{
  cJSON *list = cJSON_Parse (text);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean is_valid = cJSON_IsArray (list) && list->child != NULL && cJSON_GetArraySize (list) <= MAX_LABELS;

  for (const cJSON *item = is_valid ? list->child : NULL; is_valid && item != NULL; item = item->next)
    {
      is_valid = cJSON_IsString (item) && *item->valuestring != '\0' && g_utf8_validate (item->valuestring, -1, NULL);
      g_strv_builder_add (builder, is_valid ? item->valuestring : "");
    }
  cJSON_Delete (list);
  return is_valid ? g_strv_builder_end (builder) : NULL;
}

static gboolean
add_weight (RindModel *model, const RindSafetensors *file, const char *name, const RindStoredArray *array,
            GError **error)
{
  RindWeight weight = { 0 };

  if (g_str_equal (array->type, "I8"))
    {
      g_autofree char *scales_name = g_strconcat (name, ".scale", NULL);
      const RindStoredArray *scales = g_hash_table_lookup (file->arrays, scales_name);

      if (scales == NULL || !g_str_equal (scales->type, "F32")
          || g_bytes_get_size (scales->bytes) != array->shape[0] * sizeof (float))
        {
          g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                       _("the weight “%.80s” lacks a scale for each output"), name);
          return FALSE;
        }
      weight.scales = g_bytes_ref (scales->bytes);
    }
  else if (!g_str_equal (array->type, "F32"))
    return TRUE; /* such as PyTorch's counts of batches */

  memcpy (weight.shape, array->shape, sizeof weight.shape);
  weight.values = g_bytes_ref (array->bytes);
  rind_model_add_weight (model, name, weight);
  return TRUE;
}

RindModel *
rind_model_parse (GBytes *bytes, GError **error)
{
  g_autoptr (RindSafetensors) file = rind_safetensors_parse (bytes, error);

  if (file == NULL)
    return NULL;

  g_autoptr (RindModel) model = rind_model_new ();
  GHashTableIter iter;
  gpointer name, array;

  model->id = g_strdup_printf ("%016" G_GINT64_MODIFIER "x",
                               (guint64) XXH3_64bits (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes)));
  model->architecture = g_strdup (g_hash_table_lookup (file->metadata, "architecture"));
  model->labels = parse_labels (g_hash_table_lookup (file->metadata, "labels"));
  model->licence = g_strdup (g_hash_table_lookup (file->metadata, "licence"));
  model->provenance = g_strdup (g_hash_table_lookup (file->metadata, "provenance"));
  if (model->architecture == NULL || model->labels == NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _("its metadata lacks an architecture or a list of 1 to %d labels"), MAX_LABELS);
      return NULL;
    }

  g_hash_table_iter_init (&iter, file->arrays);
  while (g_hash_table_iter_next (&iter, &name, &array))
    if (!add_weight (model, file, name, array, error))
      return NULL;
  return rind_network_init (&(RindNetwork){ 0 }, model, error) ? g_steal_pointer (&model) : NULL;
}

static char *
dup_model_path (const char *name)
{
  g_autofree char *bundled = g_strconcat ("models/", name, EXTENSION, NULL);

  return g_strv_contains (rind_get_bundled_models (), name) ? rind_dup_data_path (bundled)
                                                            : g_canonicalize_filename (name, NULL);
}

RindModel *
rind_model_open (const char *name, GError **error)
{
  g_autofree char *path = dup_model_path (name);
  g_autoptr (GBytes) bytes = rind_file_read (path, MAX_FILE_SIZE, NULL, error);

  if (bytes == NULL)
    return NULL;

  RindModel *model = rind_model_parse (bytes, error);

  if (model == NULL)
    {
      g_autofree char *shown = g_filename_display_name (path);

      g_prefix_error (error, _("%s is not a model that Rind can use: "), shown);
      return NULL;
    }

  model->name = g_filename_display_basename (path);
  if (g_str_has_suffix (model->name, EXTENSION))
    model->name[strlen (model->name) - strlen (EXTENSION)] = '\0';
  model->path = g_steal_pointer (&path);
  return model;
}
