/* Prepares the batches of the next steps on worker threads. A batch follows from the seed and its step alone. */
#pragma once

#include "engine/training/batches/rind-mosaic.h"

typedef struct _RindFeeder RindFeeder;

RindFeeder *rind_feeder_new (RindPhotoSource source, RindBatchShape shape, RindAugmentation augmentation, guint32 seed,
                             gint64 first_step);
void rind_feeder_free (RindFeeder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindFeeder, rind_feeder_free)

/* Waits for the next step's batch, and gives the DICE for that step. Both last until the next call. NULL if no photo
 * can be read. */
const RindBatch *rind_feeder_next (RindFeeder *self, RindDice *dice);
