/* The inputs of a training graph, and their values, which follow from a batch and the dice alone. */
#pragma once

#include "engine/backends/rind-runtime.h"
#include "engine/networks/rind-network.h"
#include "engine/training/step/rind-batch.h"

/* Random draws for the contour that one step is given. */
typedef struct
{
  RindTensor *wobble; /* offsets for RIND_OP_MOVE */
  RindTensor *pins;   /* draws for RIND_OP_PIN */
} RindCoaching;

/* Those that a network does not need are NULL. */
typedef struct
{
  RindTensor *pixels, *boxes;
  RindTensor *heat, *n_peaks; /* what the heat map should be */
  RindTensor *owners, *prompts, *truth, *units, *key_weights, *extremes, *ellipses;
  int n_coachings;
  RindCoaching coachings[RIND_MAX_CONTOUR_STAGES];
} RindTargets;

gboolean rind_targets_write (const RindTargets *self, const RindBatch *batch, RindDice dice, RindProgram *program,
                             GError **error);
