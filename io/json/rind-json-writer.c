/* Writing JSON. Each call makes room once and then writes through a plain pointer. */
#include "io/json/rind-json-writer.h"

#include <math.h>
#include <string.h>

#include "io/json/rind-number.h"

#define INDENT 2

RindJsonWriter *
rind_json_writer_new (int indented_depth)
{
  RindJsonWriter *self = g_new (RindJsonWriter, 1);

  *self = (RindJsonWriter){ .text = g_string_sized_new (4096), .indented_depth = indented_depth, .is_empty = TRUE };
  return self;
}

void
rind_json_writer_free (RindJsonWriter *self)
{
  g_string_free (self->text, TRUE);
  g_free (self);
}

GBytes *
rind_json_writer_steal_bytes (RindJsonWriter *self)
{
  GBytes *bytes = g_string_free_to_bytes (self->text);

  self->text = g_string_new (NULL);
  return bytes;
}

/* Where up to SIZE bytes may be written. */
static inline char *
reserve (RindJsonWriter *self, gsize size)
{
  GString *text = self->text;
  gsize length = text->len;

  if (G_UNLIKELY (length + size >= text->allocated_len))
    g_string_set_size (text, length + size)->len = length;
  return text->str + length;
}

static inline void
advance (RindJsonWriter *self, char *end)
{
  *end = '\0';
  self->text->len = end - self->text->str;
}

static inline void
append (RindJsonWriter *self, const char *text, gsize length)
{
  advance (self, mempcpy (reserve (self, length), text, length));
}

static void
append_escape (RindJsonWriter *self, char character)
{
  if (character == '"' || character == '\\')
    append (self, (char[]){ '\\', character }, 2);
  else if (character == '\n')
    append (self, "\\n", 2);
  else
    g_string_append_printf (self->text, "\\u%04x", character);
}

/* Bytes that are not UTF-8, as in some file names, become the replacement character. */
static void
append_quoted (RindJsonWriter *self, const char *text, gsize length)
{
  const char *end = text + length, *unwritten = text;

  append (self, "\"", 1);
  for (; text < end; text++)
    {
      guchar byte = *text;

      if (G_LIKELY (byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\'))
        continue;
      if (byte >= 0x80 && g_unichar_validate (g_utf8_get_char_validated (text, end - text)))
        {
          text = g_utf8_next_char (text) - 1;
          continue;
        }
      append (self, unwritten, text - unwritten);
      unwritten = text + 1;
      if (byte >= 0x80)
        append (self, "\\ufffd", 6);
      else
        append_escape (self, *text);
    }
  append (self, unwritten, end - unwritten);
  append (self, "\"", 1);
}

static void
break_line (RindJsonWriter *self, int depth)
{
  char *out = reserve (self, 1 + depth * INDENT);

  *out++ = '\n';
  memset (out, ' ', depth * INDENT);
  advance (self, out + depth * INDENT);
}

static inline gboolean
is_indented (const RindJsonWriter *self)
{
  return self->depth > 0 && self->depth <= self->indented_depth;
}

static inline void
begin_value (RindJsonWriter *self, const char *key)
{
  if (!self->is_empty && self->depth > 0)
    append (self, ",", 1);
  self->is_empty = FALSE;
  if (is_indented (self))
    break_line (self, self->depth);
  if (key != NULL)
    {
      append_quoted (self, key, strlen (key));
      append (self, ": ", is_indented (self) ? 2 : 1);
    }
}

static void
begin_container (RindJsonWriter *self, const char *key, char bracket)
{
  begin_value (self, key);
  append (self, &bracket, 1);
  self->depth++;
  self->is_empty = TRUE;
}

static void
end_container (RindJsonWriter *self, char bracket)
{
  if (is_indented (self) && !self->is_empty)
    break_line (self, self->depth - 1);
  append (self, &bracket, 1);
  self->is_empty = FALSE;
  if (--self->depth == 0)
    append (self, "\n", 1);
}

void
rind_json_begin_object (RindJsonWriter *self, const char *key)
{
  begin_container (self, key, '{');
}

void
rind_json_end_object (RindJsonWriter *self)
{
  end_container (self, '}');
}

void
rind_json_begin_array (RindJsonWriter *self, const char *key)
{
  begin_container (self, key, '[');
}

void
rind_json_end_array (RindJsonWriter *self)
{
  end_container (self, ']');
}

static void
write_literal (RindJsonWriter *self, const char *key, const char *literal)
{
  begin_value (self, key);
  append (self, literal, strlen (literal));
}

void
rind_json_write_null (RindJsonWriter *self, const char *key)
{
  write_literal (self, key, "null");
}

void
rind_json_write_boolean (RindJsonWriter *self, const char *key, gboolean value)
{
  write_literal (self, key, value ? "true" : "false");
}

void
rind_json_write_integer (RindJsonWriter *self, const char *key, gint64 value)
{
  begin_value (self, key);
  advance (self, rind_number_format_integer (reserve (self, RIND_NUMBER_SIZE), value));
}

static inline char *
format_number (char *out, double value)
{
  return isfinite (value) ? rind_number_format (out, value) : stpcpy (out, "null");
}

void
rind_json_write_number (RindJsonWriter *self, const char *key, double value)
{
  begin_value (self, key);
  advance (self, format_number (reserve (self, RIND_NUMBER_SIZE), value));
}

void
rind_json_write_numbers (RindJsonWriter *self, const char *key, const double *values, gsize n)
{
  begin_value (self, key);

  char *out = reserve (self, n * (RIND_NUMBER_SIZE + 1) + 2);

  *out++ = '[';
  for (gsize i = 0; i < n; i++)
    {
      if (i > 0)
        *out++ = ',';
      out = format_number (out, values[i]);
    }
  *out++ = ']';
  advance (self, out);
}

void
rind_json_write_string (RindJsonWriter *self, const char *key, const char *value)
{
  if (value == NULL)
    rind_json_write_null (self, key);
  else
    {
      begin_value (self, key);
      append_quoted (self, value, strlen (value));
    }
}

void
rind_json_write_tree (RindJsonWriter *self, const char *key, const RindJson *json)
{
  RindJsonType type = rind_json_get_type (json);
  gsize length = 0;
  const char *text = rind_json_get_text (json, &length);

  switch (type)
    {
    case RIND_JSON_NONE:
    case RIND_JSON_NULL:
      rind_json_write_null (self, key);
      break;
    case RIND_JSON_FALSE:
    case RIND_JSON_TRUE:
      rind_json_write_boolean (self, key, type == RIND_JSON_TRUE);
      break;
    case RIND_JSON_NUMBER:
      write_literal (self, key, text);
      break;
    case RIND_JSON_STRING:
      begin_value (self, key);
      append_quoted (self, text, length);
      break;
    case RIND_JSON_ARRAY:
    case RIND_JSON_OBJECT:
      begin_container (self, key, type == RIND_JSON_ARRAY ? '[' : '{');
      for (guint i = 0; i < rind_json_get_length (json); i++)
        rind_json_write_tree (self, rind_json_get_key (json, i), rind_json_get_item (json, i));
      end_container (self, type == RIND_JSON_ARRAY ? ']' : '}');
      break;
    }
}
