/* Takes the proposer's model and device, but not its thread. */
#include "app/inspect/rind-sweep-job.h"

RindSweepJob *
rind_sweep_job_new (RindProposer *proposer, const RindProbe *probe, const RindEvaluation *evaluation)
{
  RindSweepJob *self = g_new0 (RindSweepJob, 1);

  self->model = rind_model_ref (rind_proposer_get_model (proposer));
  self->device = rind_proposer_get_device (proposer);
  self->probe = probe != NULL ? rind_probe_ref (probe) : NULL;
  self->evaluation = evaluation != NULL ? rind_evaluation_ref (evaluation) : NULL;
  return self;
}

void
rind_sweep_job_free (RindSweepJob *self)
{
  rind_model_unref (self->model);
  g_clear_pointer (&self->probe, rind_probe_unref);
  g_clear_pointer (&self->evaluation, rind_evaluation_unref);
  g_free (self);
}

gboolean
rind_sweep_job_run (RindSweepJob *self, RindReport *report, GError **error)
{
  g_autoptr (RindSegmenter) segmenter = rind_segmenter_new (self->model, self->device, error);

  if (segmenter == NULL)
    return FALSE;
  return self->probe != NULL
             ? rind_sweep_fruit (&self->sweep, self->probe, segmenter, report, error)
             : rind_sweep_set (&self->sweep, self->evaluation, RIND_SWEEP_FRUIT, segmenter, report, error);
}
