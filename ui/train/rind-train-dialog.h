/* The window in which a model is trained. It is not modal, and closing it only hides it: the run goes on.
 *
 * The signal "abandoned", without arguments, says that the run which rind_train_dialog_abandon stopped has ended. */
#pragma once

#include "ui/jobs/rind-job-view.h"
#include "ui/window/rind-opener.h"

#define RIND_TYPE_TRAIN_DIALOG (rind_train_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RindTrainDialog, rind_train_dialog, RIND, TRAIN_DIALOG, AdwWindow)

/* Trains on whatever OPENER has open, which must be something, for PARENT and its action "model". Destroy it before
 * them, and not while it is training. */
RindTrainDialog *rind_train_dialog_new (GtkWindow *parent, RindOpener *opener);

RindJobView *rind_train_dialog_get_job (RindTrainDialog *self);

/* Hides the dialog and stops its run, whose best model is kept but not adopted. */
void rind_train_dialog_abandon (RindTrainDialog *self);
