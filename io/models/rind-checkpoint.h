/* The file from which a training run goes on after it was stopped or killed. KEY tells one run from another. */
#pragma once

#include "engine/training/rind-loop.h"

gboolean rind_checkpoint_write (const char *path, const char *key, const RindLoopState *state, GError **error);

/* STATE, which is as at a run's start, is left alone on an error. That names the file and the reason. */
gboolean rind_checkpoint_read (const char *path, const char *key, RindLoopState *state, GError **error);
