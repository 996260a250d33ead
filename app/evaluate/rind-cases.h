/* The single fruit behind an evaluation's figures: those that failed, and those that one contender does better. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

#define RIND_CHANGE_IOU 0.1 /* a smaller difference is no change */

typedef struct
{
  int photo;
  const RindFailure *failure; /* lasts as long as the evaluation */
} RindCase;

/* The failures of one contender in GROUP, worst first. KINDS has a bit for each RindFailureKind that is wanted. */
GArray *rind_evaluation_list_failures (const RindEvaluation *self, int contender, int group, guint kinds);

/* A true fruit's IoU with its prediction under two contenders; 0 where it was not found. */
typedef struct
{
  int photo, fruit;
  double before, after;
} RindChange;

/* The fruit that changed from one contender to the other, from the greatest loss to the greatest gain. */
GArray *rind_evaluation_list_changes (const RindEvaluation *self, int before, int after);
guint rind_changes_count_worse (const GArray *changes); /* these come first, and the rest got better */
