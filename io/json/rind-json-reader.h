/* Reads JSON value by value, in memory that does not grow with the file. It skips a byte-order mark.
 *
 * The first fault sticks: after it every loop ends and every value is empty, so callers check once, in _finish.
 *
 *   rind_json_enter (reader, RIND_JSON_OBJECT);
 *   while ((key = rind_json_next_key (reader)) != NULL)
 *     if (g_str_equal (key, "scores"))
 *       for (rind_json_enter (reader, RIND_JSON_ARRAY); rind_json_next_item (reader);)
 *         total += rind_json_read_number (reader);
 *     else
 *       rind_json_skip (reader);
 *   return rind_json_reader_finish (reader, error);
 */
#pragma once

#include "io/json/rind-json.h"
#include "io/rind-files.h"

#define RIND_JSON_MAX_DEPTH 100
#define RIND_JSON_MAX_FILE_SIZE ((gint64) 16 << 30)
#define RIND_JSON_MAX_TEXT_SIZE (512 << 20) /* of one string */
#define RIND_JSON_MAX_TREE_VALUES 5000000   /* that one call of rind_json_read_tree returns */

typedef struct _RindJsonReader RindJsonReader;

RindJsonReader *rind_json_reader_open (const char *path, RindFileStamp *stamp, GError **error); /* STAMP may be NULL */
RindJsonReader *rind_json_reader_new (GBytes *bytes, const char *name); /* NAME is for messages */
void rind_json_reader_free (RindJsonReader *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindJsonReader, rind_json_reader_free)

/* Records a fault of the caller's finding. The message gets the file's name and the current line. */
void rind_json_reader_fail (RindJsonReader *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Checks whatever is still unread, and gives the first fault as G_IO_ERROR_INVALID_DATA. */
gboolean rind_json_reader_finish (RindJsonReader *self, GError **error);

RindJsonType rind_json_peek (RindJsonReader *self); /* the next value's type */

/* Steps into an array or object. Call _next_item or _next_key until it says that the container has ended, and read or
 * skip one value after each. A key lasts until the next key is read. */
gboolean rind_json_enter (RindJsonReader *self, RindJsonType container);
gboolean rind_json_next_item (RindJsonReader *self);
const char *rind_json_next_key (RindJsonReader *self);

/* A value of another type is a fault. */
double rind_json_read_number (RindJsonReader *self);
const char *rind_json_read_text (RindJsonReader *self, gsize *length); /* a string or a number, until the next call */
void rind_json_read_numbers (RindJsonReader *self, GArray *doubles);   /* appends up to the entered array's end */
RindJson *rind_json_read_tree (RindJsonReader *self);                  /* NULL after a fault */
void rind_json_skip (RindJsonReader *self);

/* A whole document as a tree. */
RindJson *rind_json_parse (GBytes *bytes, const char *name, GError **error);

/* The value of KEY in a file's outermost object, read no further. NULL if it is absent or cannot be read. */
RindJson *rind_json_read_member (const char *path, const char *key);
