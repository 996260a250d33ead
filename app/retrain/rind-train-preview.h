/* What a plan would start from and train on, found out before any time is spent on it. */
#pragma once

#include "app/retrain/rind-train-plan.h"
#include "app/train/rind-training-set.h"

typedef struct
{
  RindModel *parent;    /* NULL if it cannot be opened */
  char *account;        /* of PARENT, or NULL likewise */
  RindTrainingSet *set; /* NULL if the plan cannot run */
  GError *error;        /* why not */
} RindTrainPreview;

/* Slow: it reads every label file, and the start of every photo. */
RindTrainPreview *rind_train_preview_new (const RindTrainPlan *plan, RindReport *report);
void rind_train_preview_free (RindTrainPreview *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindTrainPreview, rind_train_preview_free)
