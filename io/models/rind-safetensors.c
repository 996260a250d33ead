/* Reads safetensors, trusting none of the sizes that a file states. */
#include "io/models/rind-safetensors.h"

#include <cJSON.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_HEADER_SIZE (16 << 20)

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cJSON, cJSON_Delete)

static gsize
element_size (const char *type)
{
  static const struct
  {
    const char *name;
    gsize size;
  } types[] = { { "F32", 4 }, { "I8", 1 }, { "U8", 1 }, { "I64", 8 } };

  for (gsize i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_strcmp0 (type, types[i].name) == 0)
      return types[i].size;
  return 0;
}

/* Fills the start of NUMBERS from a list of at most MOST whole numbers that fit an int. */
static gboolean
read_numbers (const cJSON *list, int *numbers, int most)
{
  const cJSON *item = NULL;

  if (!cJSON_IsArray (list) || cJSON_GetArraySize (list) > most)
    return FALSE;
  cJSON_ArrayForEach (item, list)
    {
      if (!cJSON_IsNumber (item) || item->valuedouble < 0 || item->valuedouble > G_MAXINT
          || item->valuedouble != floor (item->valuedouble))
        return FALSE;
      *numbers++ = item->valueint;
    }
  return TRUE;
}

static gboolean
read_array (RindSafetensors *self, const cJSON *entry, GBytes *data, GError **error)
{
  const char *type = cJSON_GetStringValue (cJSON_GetObjectItemCaseSensitive (entry, "dtype"));
  RindStoredArray array = { .shape = { 1, 1, 1, 1 } };
  int span[2] = { 0, -1 };
  double size = element_size (type);

  if (type != NULL && size == 0)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _("“%.80s” is of type %.16s, but weights must be F32 or I8"), entry->string, type);
      return FALSE;
    }

  gboolean is_whole = read_numbers (cJSON_GetObjectItemCaseSensitive (entry, "shape"), array.shape, RIND_MAX_RANK)
                      && read_numbers (cJSON_GetObjectItemCaseSensitive (entry, "data_offsets"), span, 2);

  for (int axis = 0; axis < RIND_MAX_RANK; axis++)
    size *= array.shape[axis];
  if (type == NULL || !is_whole || span[1] - span[0] != size)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _("the type, shape and size of “%.80s” do not agree"), entry->string);
      return FALSE;
    }
  if ((gsize) span[1] > g_bytes_get_size (data))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT,
                   _("it is cut short: “%.80s” lies past its end"), entry->string);
      return FALSE;
    }

  array.type = g_intern_string (type);
  array.bytes = g_bytes_new_from_bytes (data, span[0], span[1] - span[0]);
  g_hash_table_insert (self->arrays, g_strdup (entry->string), g_memdup2 (&array, sizeof array));
  return TRUE;
}

static void
read_metadata (RindSafetensors *self, const cJSON *object)
{
  const cJSON *item = NULL;

  cJSON_ArrayForEach (item, object)
    {
      if (item->string != NULL && cJSON_IsString (item))
        g_hash_table_insert (self->metadata, g_strdup (item->string), g_utf8_make_valid (item->valuestring, -1));
    }
}

static void
array_free (gpointer data)
{
  g_bytes_unref (((RindStoredArray *) data)->bytes);
  g_free (data);
}

RindSafetensors *
rind_safetensors_parse (GBytes *bytes, GError **error)
{
  gsize size = 0;
  const char *start = g_bytes_get_data (bytes, &size);
  guint64 header_size = G_MAXUINT64;
  g_autoptr (cJSON) header = NULL;

  if (size >= sizeof header_size)
    memcpy (&header_size, start, sizeof header_size);
  header_size = GUINT64_FROM_LE (header_size);
  if (header_size <= MAX_HEADER_SIZE && sizeof header_size + header_size <= size
      && g_utf8_validate_len (start + sizeof header_size, header_size, NULL))
    header = cJSON_ParseWithLength (start + sizeof header_size, header_size);
  if (!cJSON_IsObject (header))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                           size == 0 ? _("it is empty") : _("it does not start with a whole safetensors header"));
      return NULL;
    }

  gsize data_start = sizeof header_size + header_size;
  g_autoptr (GBytes) data = g_bytes_new_from_bytes (bytes, data_start, size - data_start);
  g_autoptr (RindSafetensors) self = g_new (RindSafetensors, 1);
  const cJSON *entry = NULL;

  self->arrays = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, array_free);
  self->metadata = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  cJSON_ArrayForEach (entry, header)
    {
      if (g_str_equal (entry->string, "__metadata__"))
        read_metadata (self, entry);
      else if (!read_array (self, entry, data, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
rind_safetensors_free (RindSafetensors *self)
{
  g_hash_table_unref (self->arrays);
  g_hash_table_unref (self->metadata);
  g_free (self);
}
