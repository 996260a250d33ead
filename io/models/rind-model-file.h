/* Model files: safetensors whose metadata gives the architecture and labels. */
#pragma once

#include "io/models/rind-model-history.h"

#define RIND_DEFAULT_MODEL "strawsnake"
#define RIND_MAX_MODEL_LABELS 256

/* The bundled models' names, ending in NULL. */
const char *const *rind_get_bundled_models (void);

/* NAME is a bundled model's name or a path. Quick: weights are decoded when first used. */
RindModel *rind_model_open (const char *name, GError **error);

/* From a file's content. An error names the fault, but not the file. */
RindModel *rind_model_parse (GBytes *bytes, GError **error);

/* A file's content, in which weights are as exact as MODEL has them. HISTORY may be NULL. */
GBytes *rind_model_dup_bytes (const RindModel *model, const RindModelHistory *history);

char *rind_model_dup_name (const char *path); /* of the model in that file */
