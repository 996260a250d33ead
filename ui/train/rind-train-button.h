/* The main window's button that opens the Train dialog, and shows a run's progress while the user labels on.
 *
 * The signal "abandoned", without arguments, says that the run which rind_train_button_abandon stopped has ended. */
#pragma once

#include <adwaita.h>

#include "ui/window/rind-opener.h"

#define RIND_TYPE_TRAIN_BUTTON (rind_train_button_get_type ())
G_DECLARE_FINAL_TYPE (RindTrainButton, rind_train_button, RIND, TRAIN_BUTTON, AdwBin)

/* Adds "train" and "stop-training" to its window's actions. */
void rind_train_button_start (RindTrainButton *self, RindOpener *opener);

/* The window must not be destroyed while this is so. */
gboolean rind_train_button_is_training (RindTrainButton *self);

/* Stops the run, for a window that is about to close. Its best model is kept, and it can be resumed. */
void rind_train_button_abandon (RindTrainButton *self);
