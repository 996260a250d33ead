/* Turns a file into tokens a chunk at a time. This is the only place that knows YAJL. */
#pragma once

#include "io/json/rind-json-reader.h"

typedef struct
{
  const char *text; /* of a key, a string or a number, without a NUL */
  guint32 length;
  RindJsonType type; /* a key is a string, and a container's end is RIND_JSON_NONE */
} RindJsonToken;

typedef struct _RindJsonLexer RindJsonLexer;

/* Reads BYTES, or if that is NULL the file DESCRIPTOR, which it takes over. Messages call it NAME. */
RindJsonLexer *rind_json_lexer_new (GBytes *bytes, int descriptor, const char *name);
void rind_json_lexer_free (RindJsonLexer *self);

/* The next tokens, which last until the next call. None means the end, or with ERROR a fault. */
const RindJsonToken *rind_json_lexer_next (RindJsonLexer *self, gsize *n_tokens, GError **error);

/* An error that names the file, and the line of the latest tokens' INDEX, which may be just past them. */
GError *rind_json_lexer_new_error (const RindJsonLexer *self, gsize index, const char *fault);
