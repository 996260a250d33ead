/* The button under which the user picks the models and results to evaluate, and the photos to take. */
#pragma once

#include <adwaita.h>

#include "app/evaluate/rind-evaluate.h"

#define RIND_TYPE_CONTENDER_CHOOSER (rind_contender_chooser_get_type ())
G_DECLARE_FINAL_TYPE (RindContenderChooser, rind_contender_chooser, RIND, CONTENDER_CHOOSER, AdwBin)

/* Call once. Adds "add-contender" to its window's actions. Until the user chooses, the choice is the window's model. */
void rind_contender_chooser_start (RindContenderChooser *self);

/* Sets the role, whether labels are ignored, and the models and sources, which are the caller's to g_strfreev. */
void rind_contender_chooser_fill (RindContenderChooser *self, RindEvaluateOptions *options);
