/* Finds out whether a device works, before anything depends on it. */
#pragma once

#include "engine/backends/rind-runtime.h"

/* Runs a tiny network on RUNTIME and on the reference back end, and fails unless they agree. */
gboolean rind_runtime_pass_trial (RindRuntime *runtime, GError **error);
