/* The papers' ablations by name, as model files and the command line list them: “no-dsconv,ellipse”. */
#pragma once

#include "engine/graph/rind-model.h"

/* Adds those of LIST, which may be NULL, to ABLATION. Fails if one is unknown, or not of ARCHITECTURE. */
gboolean rind_ablation_parse (RindAblation *ablation, const char *list, const char *architecture, GError **error);

char *rind_ablation_dup_list (const RindAblation *ablation); /* empty for the whole network */
