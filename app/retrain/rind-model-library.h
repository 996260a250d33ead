/* The models that the window has trained, which lie in the user's data folder. Any thread may call these. */
#pragma once

#include "engine/graph/rind-model.h"

GPtrArray *rind_model_library_dup_paths (void); /* the newest first */

/* Moves the model's file at PATH in, as STEM-1, STEM-2 and so on. It never takes the place of another. */
RindModel *rind_model_library_add (const char *path, const char *stem, GError **error);

/* A few translated lines: MODEL's licence and, if Rind trained it, its parent, data and figures. Reads its file. */
char *rind_model_dup_account (const RindModel *model);
