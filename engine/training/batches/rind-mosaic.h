/* The batch of one step: images of augmented tiles, their boxes, and some of their contours. */
#pragma once

#include "engine/training/batches/rind-augmentation.h"
#include "engine/training/batches/rind-photo-pool.h"
#include "engine/training/step/rind-batch.h"

/* NULL if none of the photos that STEP sees can be read. */
RindBatch *rind_mosaic_compose (RindPhotoPool *pool, gint64 step, RindBatchShape shape,
                                const RindAugmentation *augmentation, GRand *random);
