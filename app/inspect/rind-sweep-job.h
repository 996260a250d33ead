/* The job that sweeps one fruit or a set, on a network of its own so that the leaf stays live meanwhile. */
#pragma once

#include "app/probe/rind-sweep.h"
#include "app/proposer/rind-proposer.h"

typedef struct
{
  RindModel *model;
  RindDevice device;
  RindProbe *probe; /* one of these two is NULL */
  RindEvaluation *evaluation;
  RindSweep sweep; /* the result */
} RindSweepJob;

RindSweepJob *rind_sweep_job_new (RindProposer *proposer, const RindProbe *probe, const RindEvaluation *evaluation);
void rind_sweep_job_free (RindSweepJob *self);

gboolean rind_sweep_job_run (RindSweepJob *self, RindReport *report, GError **error); /* on any thread */
