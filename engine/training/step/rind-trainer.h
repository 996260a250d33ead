/* Steps of AdamW on a model's losses, each one program on the device. For the thread that makes it. */
#pragma once

#include "engine/training/step/rind-objective.h"

typedef struct _RindTrainer RindTrainer;

/* Starts from MODEL's weights. Borrows RUNTIME, which must be for this trainer alone. */
RindTrainer *rind_trainer_new (RindRuntime *runtime, RindModel *model, RindBatchShape shape,
                               const RindLearning *learning, GError **error);
void rind_trainer_free (RindTrainer *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindTrainer, rind_trainer_free)

typedef struct
{
  int n_losses;
  const char *const *names; /* the trainer's */
  float values[RIND_MAX_LOSSES], sum;
  float gradient_norm; /* before clipping */
} RindLosses;

/* The averaged weights move AVERAGE_SHARE of the way to the new ones. A step that diverges fails with
 * G_IO_ERROR_INVALID_DATA, and leaves weights that are of no use. */
gboolean rind_trainer_step (RindTrainer *self, const RindBatch *batch, RindDice dice, float rate, float average_share,
                            RindLosses *losses, GError **error);

typedef enum
{
  RIND_TRAINED_WEIGHTS,
  RIND_TRAINED_AVERAGE,
  RIND_TRAINED_FIRST_MOMENTS,
  RIND_TRAINED_SECOND_MOMENTS,
  RIND_TRAINED_GRADIENTS, /* of the last step */
  RIND_N_TRAINED,
} RindTrained;

/* A model like the first, whose learned weights hold these values. It has no name, path, id or provenance. */
RindModel *rind_trainer_dup_model (RindTrainer *self, RindTrained which, GError **error);

/* All that changes from step to step, for a trainer that was made with the same arguments. */
GBytes *rind_trainer_dup_state (RindTrainer *self, GError **error);
gboolean rind_trainer_set_state (RindTrainer *self, GBytes *state, GError **error);
