/* Model files: safetensors whose metadata gives the architecture and labels. */
#pragma once

#include "engine/graph/rind-model.h"

#define RIND_DEFAULT_MODEL "strawsnake"

/* The bundled models' names, ending in NULL. */
const char *const *rind_get_bundled_models (void);

/* NAME is a bundled model's name or a path. Quick: weights are decoded when first used. */
RindModel *rind_model_open (const char *name, GError **error);

/* From a file's content. An error names the fault, but not the file. */
RindModel *rind_model_parse (GBytes *bytes, GError **error);
