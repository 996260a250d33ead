/* The safetensors container: a JSON header that lists arrays, then their bytes. */
#pragma once

#include <gio/gio.h>

#define RIND_MAX_RANK 4

typedef struct
{
  const char *type;         /* "F32", "I8" and so on; interned */
  int shape[RIND_MAX_RANK]; /* with ones after the last axis */
  GBytes *bytes;
} RindStoredArray;

typedef struct
{
  GHashTable *arrays;   /* name to RindStoredArray */
  GHashTable *metadata; /* name to UTF-8 text */
} RindSafetensors;

/* The arrays share the memory of BYTES. An error names the fault, but not the file. */
RindSafetensors *rind_safetensors_parse (GBytes *bytes, GError **error);
void rind_safetensors_free (RindSafetensors *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindSafetensors, rind_safetensors_free)
