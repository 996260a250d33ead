/* JSON trees. */
#include "io/json/rind-json.h"

#include <math.h>
#include <string.h>

#include "io/json/rind-number.h"

typedef struct
{
  char *key;
  RindJson *value;
} Member;

struct _RindJson
{
  gatomicrefcount references;
  RindJsonType type;
  gsize length; /* of MEMBERS or of TEXT */
  Member *members;
  char text[];
};

RindJson *
rind_json_new (RindJsonType type)
{
  return rind_json_new_text (type, "", 0);
}

RindJson *
rind_json_new_text (RindJsonType type, const char *text, gssize length)
{
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  RindJson *json = g_malloc (sizeof *json + size + 1);

  *json = (RindJson){ .type = type, .length = size };
  g_atomic_ref_count_init (&json->references);
  memcpy (json->text, text, size);
  json->text[size] = '\0';
  return json;
}

RindJson *
rind_json_ref (const RindJson *json)
{
  RindJson *counted = (RindJson *) json;

  g_atomic_ref_count_inc (&counted->references);
  return counted;
}

void
rind_json_unref (RindJson *json)
{
  if (!g_atomic_ref_count_dec (&json->references))
    return;
  for (guint i = 0; i < rind_json_get_length (json); i++)
    {
      g_free (json->members[i].key);
      rind_json_unref (json->members[i].value);
    }
  g_free (json->members);
  g_free (json);
}

void
rind_json_add (RindJson *container, const char *key, RindJson *value)
{
  g_assert (container->type == (key != NULL ? RIND_JSON_OBJECT : RIND_JSON_ARRAY));

  /* The room doubles whenever the length reaches a power of two. */
  if ((container->length & (container->length - 1)) == 0)
    container->members = g_renew (Member, container->members, MAX (2 * container->length, 1));
  container->members[container->length++] = (Member){ g_strdup (key), value };
}

RindJson *
rind_json_take (RindJson *object, const char *key)
{
  RindJson *value = NULL;
  guint n_kept = 0;

  for (guint i = 0; i < object->length; i++)
    if (strcmp (object->members[i].key, key) != 0)
      object->members[n_kept++] = object->members[i];
    else
      {
        g_clear_pointer (&value, rind_json_unref);
        g_free (object->members[i].key);
        value = object->members[i].value;
      }
  object->length = n_kept;
  return value;
}

RindJsonType
rind_json_get_type (const RindJson *json)
{
  return json != NULL ? json->type : RIND_JSON_NONE;
}

guint
rind_json_get_length (const RindJson *container)
{
  return container != NULL && container->members != NULL ? container->length : 0;
}

const RindJson *
rind_json_get_item (const RindJson *container, guint index)
{
  return index < rind_json_get_length (container) ? container->members[index].value : NULL;
}

const char *
rind_json_get_key (const RindJson *object, guint index)
{
  return index < rind_json_get_length (object) ? object->members[index].key : NULL;
}

const RindJson *
rind_json_get (const RindJson *object, const char *key)
{
  for (guint i = rind_json_get_length (object); i-- > 0;)
    if (g_strcmp0 (object->members[i].key, key) == 0)
      return object->members[i].value;
  return NULL;
}

const char *
rind_json_get_text (const RindJson *json, gsize *length)
{
  if (json == NULL || (json->type != RIND_JSON_NUMBER && json->type != RIND_JSON_STRING))
    return NULL;
  if (length != NULL)
    *length = json->length;
  return json->text;
}

const char *
rind_json_get_string (const RindJson *json)
{
  return rind_json_get_type (json) == RIND_JSON_STRING ? json->text : NULL;
}

double
rind_json_get_number (const RindJson *json)
{
  return rind_json_get_type (json) == RIND_JSON_NUMBER ? rind_number_parse (json->text, json->length) : NAN;
}

gint64
rind_json_get_integer (const RindJson *json, gint64 fallback)
{
  gint64 value;

  return rind_json_get_type (json) == RIND_JSON_NUMBER && rind_number_parse_integer (json->text, json->length, &value)
             ? value
             : fallback;
}

gboolean
rind_json_says_anything (const RindJson *json)
{
  gsize length = 0;

  for (guint i = 0; i < rind_json_get_length (json); i++)
    if (rind_json_says_anything (rind_json_get_item (json, i)))
      return TRUE;
  rind_json_get_text (json, &length);
  return length > 0 || rind_json_get_type (json) == RIND_JSON_TRUE;
}
