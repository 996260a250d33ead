/* Reads the set as the job does, so that the two cannot disagree. */
#include "app/retrain/rind-train-preview.h"

#include "app/retrain/rind-model-library.h"
#include "io/models/rind-model-file.h"

RindTrainPreview *
rind_train_preview_new (const RindTrainPlan *plan, RindReport *report)
{
  const RindTrainOptions *options = &plan->options;
  RindTrainPreview *self = g_new0 (RindTrainPreview, 1);

  if ((self->parent = rind_model_open (options->from, &self->error)) == NULL)
    return self;

  g_autoptr (RindModelHistory) history =
      options->from_scratch ? rind_model_history_new () : rind_model_history_read (self->parent, &self->error);

  self->account = rind_model_dup_account (self->parent);
  if (history != NULL)
    self->set = rind_training_set_read (options, history, report, &self->error);
  return self;
}

void
rind_train_preview_free (RindTrainPreview *self)
{
  g_clear_pointer (&self->parent, rind_model_unref);
  g_clear_pointer (&self->set, rind_training_set_free);
  g_clear_error (&self->error);
  g_free (self->account);
  g_free (self);
}
