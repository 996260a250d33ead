/* The button that chooses the model, and says where it runs and how quickly. */
#pragma once

#include "ui/window/rind-opener.h"

#include <adwaita.h>

#define RIND_TYPE_MODEL_CHOOSER (rind_model_chooser_get_type ())
G_DECLARE_FINAL_TYPE (RindModelChooser, rind_model_chooser, RIND, MODEL_CHOOSER, AdwBin)

/* Adds "model" and "choose-model" to its window's actions, and opens the model that the launch or the settings name. */
void rind_model_chooser_start (RindModelChooser *self, RindOpener *opener);
