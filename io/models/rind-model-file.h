/* Model files: safetensors whose metadata gives the architecture and labels. */
#pragma once

#include "engine/graph/rind-model.h"

#define RIND_DEFAULT_MODEL "strawsnake"

/* The bundled models' names, ending in NULL. */
const char *const *rind_get_bundled_models (void);

/* NAME is a bundled model's name or a path. Quick: the file is mapped, and weights are decoded when first used. */
RindModel *rind_model_open (const char *name, GError **error);
