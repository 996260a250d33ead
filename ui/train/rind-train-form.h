/* The choices for a run, and what it would train on.
 *
 * The signal "previewed", without arguments, says that rind_train_form_can_train may give another answer. */
#pragma once

#include <adwaita.h>

#include "app/retrain/rind-train-plan.h"
#include "ui/window/rind-opener.h"

#define RIND_TYPE_TRAIN_FORM (rind_train_form_get_type ())
G_DECLARE_FINAL_TYPE (RindTrainForm, rind_train_form, RIND, TRAIN_FORM, GtkBox)

/* Lists the models anew, and looks again at the photos of OPENER's workspace. OPENER must outlive the form. */
void rind_train_form_refresh (RindTrainForm *self, RindOpener *opener);

gboolean rind_train_form_can_train (RindTrainForm *self);
RindTrainPlan *rind_train_form_dup_plan (RindTrainForm *self);
