/* A training run's curves and comparison, for people and for other programs. */
#pragma once

#include "app/evaluate/rind-tables.h"
#include "app/train/rind-train.h"

/* CURVE holds RindCurvePoints. */
GBytes *rind_train_curve_dup_csv (const GArray *curve);

/* The old and the new model side by side: all fruit, then each occlusion level that has some. */
RindTable *rind_train_comparison_dup_table (const RindEvaluation *comparison);
