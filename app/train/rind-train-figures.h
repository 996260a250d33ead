/* A training run's curves and comparison, for people and for other programs. */
#pragma once

#include "app/train/rind-train.h"

/* CURVE holds RindCurvePoints. */
GBytes *rind_train_curve_dup_csv (const GArray *curve);
GBytes *rind_train_curve_dup_svg (const GArray *curve);
