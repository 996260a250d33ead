/* A JSON value as a tree that keeps its numbers' text and its keys' order, so that it is written back as it came. */
#pragma once

#include <glib.h>

typedef enum
{
  RIND_JSON_NONE, /* no value: an absent key, the end of a container, or after an error */
  RIND_JSON_NULL,
  RIND_JSON_FALSE,
  RIND_JSON_TRUE,
  RIND_JSON_NUMBER,
  RIND_JSON_STRING,
  RIND_JSON_ARRAY,
  RIND_JSON_OBJECT,
} RindJsonType;

/* Counted by reference, from any thread. Unchanged once shared. */
typedef struct _RindJson RindJson;

RindJson *rind_json_new (RindJsonType type); /* a constant, or an empty container */
RindJson *rind_json_new_text (RindJsonType type, const char *text, gssize length); /* a number or a string */
RindJson *rind_json_ref (const RindJson *json);
void rind_json_unref (RindJson *json);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindJson, rind_json_unref)

/* Appends VALUE, which it takes over, to an object under KEY, or to an array with a NULL key. */
void rind_json_add (RindJson *container, const char *key, RindJson *value);

/* Removes KEY from an object that is not yet shared, and gives its value, or NULL. */
RindJson *rind_json_take (RindJson *object, const char *key);

/* All of these take NULL and values of the wrong type, so that look-ups can be chained. */
RindJsonType rind_json_get_type (const RindJson *json);
guint rind_json_get_length (const RindJson *container);
const RindJson *rind_json_get_item (const RindJson *container, guint index);
const char *rind_json_get_key (const RindJson *object, guint index);
const RindJson *rind_json_get (const RindJson *object, const char *key); /* the last, if KEY is repeated */
const char *rind_json_get_text (const RindJson *json, gsize *length); /* of a number or a string; LENGTH may be NULL */
const char *rind_json_get_string (const RindJson *json);              /* or NULL */
double rind_json_get_number (const RindJson *json);                   /* or NAN */
gint64 rind_json_get_integer (const RindJson *json, gint64 fallback);

/* Whether it holds more than null, false and empty values, which labelling programs add to all that they save. */
gboolean rind_json_says_anything (const RindJson *json);
