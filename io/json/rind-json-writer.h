/* Writes JSON as UTF-8, the same in every locale. Each value takes its KEY inside an object, and NULL elsewhere. */
#pragma once

#include "io/json/rind-json.h"

typedef struct
{
  GString *text; /* the caller may write it out and truncate it between any two calls */
  int depth, indented_depth;
  gboolean is_empty; /* the open container has no value yet */
} RindJsonWriter;

/* The outermost INDENTED_DEPTH containers get a line for each value; deeper ones are written without spaces. */
RindJsonWriter *rind_json_writer_new (int indented_depth);
void rind_json_writer_free (RindJsonWriter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindJsonWriter, rind_json_writer_free)

GBytes *rind_json_writer_steal_bytes (RindJsonWriter *self); /* the text so far */

void rind_json_begin_object (RindJsonWriter *self, const char *key);
void rind_json_end_object (RindJsonWriter *self);
void rind_json_begin_array (RindJsonWriter *self, const char *key);
void rind_json_end_array (RindJsonWriter *self);

void rind_json_write_null (RindJsonWriter *self, const char *key);
void rind_json_write_boolean (RindJsonWriter *self, const char *key, gboolean value);
void rind_json_write_integer (RindJsonWriter *self, const char *key, gint64 value);
void rind_json_write_number (RindJsonWriter *self, const char *key, double value);      /* null unless finite */
void rind_json_write_string (RindJsonWriter *self, const char *key, const char *value); /* null for NULL */
void rind_json_write_numbers (RindJsonWriter *self, const char *key, const double *values, gsize n); /* on one line */
void rind_json_write_tree (RindJsonWriter *self, const char *key, const RindJson *json);
