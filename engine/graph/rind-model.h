/* A trained network: its architecture, labels and named weights. Unchanged once shared; any thread may read it. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  char *name;         /* a bundled model's name, or the file's stem */
  char *path;         /* of its file */
  char *id;           /* a digest of the file, the same wherever the file is */
  char *architecture; /* "green-fruit" or "strawsnake" */
  GStrv labels;
  char *licence;    /* or NULL */
  char *provenance; /* or NULL */
  GHashTable *weights;
} RindModel;

RindModel *rind_model_ref (RindModel *model);
void rind_model_unref (RindModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindModel, rind_model_unref)
