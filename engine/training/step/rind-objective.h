/* A network's losses on a batch, as a graph. A step minimises their sum. */
#pragma once

#include "engine/graph/rind-gradients.h"
#include "engine/training/step/rind-targets.h"

#define RIND_MAX_LOSSES RIND_MAX_INPUTS

typedef struct
{
  RindTargets targets;
  int n_losses;
  const char *names[RIND_MAX_LOSSES];
  RindTensor *losses[RIND_MAX_LOSSES]; /* weighted, each one number */
  int n_seeds;
  RindSeed seeds[2 * RIND_MAX_LOSSES];
} RindObjective;

void rind_objective_build (RindObjective *self, RindGraph *graph, const RindNetwork *network, RindBatchShape shape);
