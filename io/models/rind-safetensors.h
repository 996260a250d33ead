/* The safetensors container: a JSON header that lists arrays, then their bytes. */
#pragma once

#include <gio/gio.h>

#define RIND_MAX_RANK 4
#define RIND_MAX_SAFETENSORS_SIZE (1 << 30)

typedef struct
{
  const char *type; /* "F32", "I8" and so on; interned */
  int rank;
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
RindSafetensors *rind_safetensors_read (const char *path, GError **error); /* an error names the file */
RindSafetensors *rind_safetensors_new (void);
void rind_safetensors_free (RindSafetensors *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindSafetensors, rind_safetensors_free)

void rind_safetensors_add (RindSafetensors *self, const char *name, RindStoredArray array); /* takes its bytes */
GBytes *rind_safetensors_dup_bytes (const RindSafetensors *self); /* the same for the same content */
