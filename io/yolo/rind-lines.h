/* The lines of a text file, whichever system saved it. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *start, *end; /* of the current line, without its ending */
  guint number;            /* from 1 */
  const char *next, *limit;
} RindLines;

RindLines rind_lines_start (GBytes *text); /* skips a byte-order mark */
gboolean rind_lines_next (RindLines *self);

/* The lines of the file at PATH that are not blank, without the spaces around them. */
GPtrArray *rind_lines_read (const char *path, GError **error);
