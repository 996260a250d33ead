/* Taking members out of LabelMe's objects, and writing them back. */
#include "io/labelme/rind-labelme-members.h"

#include <math.h>

void
rind_labelme_read_member (RindJsonReader *reader, const char *key, RindJson *members)
{
  RindJson *value = rind_json_read_tree (reader);

  if (value != NULL)
    rind_json_add (members, key, value);
}

static RindJson *
take (RindJson *members, const char *key, RindJsonType wanted)
{
  RindJsonType type = rind_json_get_type (rind_json_get (members, key));

  return type == wanted || type == RIND_JSON_NULL ? rind_json_take (members, key) : NULL;
}

char *
rind_labelme_take_string (RindJson *members, const char *key)
{
  g_autoptr (RindJson) value = take (members, key, RIND_JSON_STRING);

  return g_strdup (rind_json_get_string (value));
}

const char *
rind_labelme_take_interned (RindJson *members, const char *key)
{
  g_autofree char *text = rind_labelme_take_string (members, key);

  return g_intern_string (text);
}

double
rind_labelme_take_number (RindJson *members, const char *key)
{
  double value = rind_json_get_number (rind_json_get (members, key));

  if (!isnan (value))
    rind_json_unref (rind_json_take (members, key));
  return value;
}

GHashTable *
rind_labelme_take_flags (RindJson *members)
{
  g_autoptr (RindJson) all = take (members, "flags", RIND_JSON_OBJECT);
  g_autoptr (RindJson) others = rind_json_new (RIND_JSON_OBJECT);
  GHashTable *flags = NULL;

  for (guint i = 0; i < rind_json_get_length (all); i++)
    {
      const RindJson *value = rind_json_get_item (all, i);
      RindJsonType type = rind_json_get_type (value);

      if (type == RIND_JSON_TRUE || type == RIND_JSON_FALSE)
        rind_flags_set (&flags, rind_json_get_key (all, i), type == RIND_JSON_TRUE);
      else
        rind_json_add (others, rind_json_get_key (all, i), rind_json_ref (value));
    }
  if (rind_json_get_length (others) > 0)
    rind_json_add (members, "flags", g_steal_pointer (&others));
  return flags;
}

RindJson *
rind_labelme_keep_rest (const RindJson *members)
{
  return rind_json_get_length (members) > 0 ? rind_json_ref (members) : NULL;
}

void
rind_labelme_write_rest (RindJsonWriter *writer, const RindJson *extra, const char *const *written)
{
  for (guint i = 0; i < rind_json_get_length (extra); i++)
    if (!g_strv_contains (written, rind_json_get_key (extra, i)))
      rind_json_write_tree (writer, rind_json_get_key (extra, i), rind_json_get_item (extra, i));
}

void
rind_labelme_write_flags (RindJsonWriter *writer, GHashTable *flags, const RindJson *extra)
{
  const RindJson *others = rind_json_get (extra, "flags");
  g_autoptr (GPtrArray) names = rind_flags_dup_names (flags);

  if (names->len == 0 && others != NULL)
    {
      rind_json_write_tree (writer, "flags", others);
      return;
    }

  rind_json_begin_object (writer, "flags");
  for (guint i = 0; i < names->len; i++)
    rind_json_write_boolean (writer, names->pdata[i], rind_flags_get (flags, names->pdata[i]));
  g_ptr_array_add (names, NULL);
  if (rind_json_get_type (others) == RIND_JSON_OBJECT)
    rind_labelme_write_rest (writer, others, (const char *const *) names->pdata);
  rind_json_end_object (writer);
}

void
rind_labelme_write_points (RindJsonWriter *writer, const char *key, const RindRing *ring)
{
  rind_json_begin_array (writer, key);
  for (int i = 0; i < ring->n_points; i++)
    rind_json_write_numbers (writer, NULL, (double[]){ ring->points[i].x, ring->points[i].y }, 2);
  rind_json_end_array (writer);
}

GBytes *
rind_labelme_decode_bytes (const char *text)
{
  gsize size;
  guchar *data = g_base64_decode (text, &size);

  return g_bytes_new_take (data, size);
}
