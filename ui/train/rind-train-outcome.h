/* A finished run's old and new model side by side, and the button that changes between them. */
#pragma once

#include <adwaita.h>

#include "app/train/rind-train.h"

#define RIND_TYPE_TRAIN_OUTCOME (rind_train_outcome_get_type ())
G_DECLARE_FINAL_TYPE (RindTrainOutcome, rind_train_outcome, RIND, TRAIN_OUTCOME, GtkBox)

/* Shows RESULT. WINDOW has the action "model" and uses CURRENT, or no model if that is NULL. It is given the new model
 * if that has beaten CURRENT, and says so either way. */
void rind_train_outcome_show (RindTrainOutcome *self, const RindTrainResult *result, GtkWindow *window,
                              const RindModel *current);
