/* The job that sweeps a leaf over an evaluation's fruit with some models, and its results as a file. */
#pragma once

#include "app/probe/rind-sweep.h"

typedef struct
{
  const char *const *models; /* bundled names or paths, ending in NULL */
  RindDevice device;
  int most_fruit;    /* of the set */
  const char *photo; /* or NULL for the set. Its name in the truth, with or without its folders */
  int fruit;         /* in that photo, from 0 */
} RindProbeOptions;

/* A RindSweep for each model. */
GArray *rind_probe_evaluation (const RindEvaluation *evaluation, const RindProbeOptions *options, RindReport *report,
                               GError **error);

/* PATH ends in .csv for the figures, or in .png or .svg for their plot. */
gboolean rind_sweeps_save (const GArray *sweeps, const char *path, GError **error);
