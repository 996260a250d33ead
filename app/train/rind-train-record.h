/* What a model's file says of the run that made it, as JSON. docs/training.md lists the keys. */
#pragma once

#include "app/train/rind-training-set.h"
#include "engine/training/rind-loop.h"

typedef struct
{
  const RindTrainOptions *options;
  const RindModel *parent;
  const RindTrainingSet *set;
  const RindLoop *loop;
  const char *device;
} RindTrainFacts;

/* Without RESULT it has no figures, and is the same for two runs only if one can go on from the other. */
char *rind_train_record_dup (const RindTrainFacts *facts, const RindTrainResult *result);
