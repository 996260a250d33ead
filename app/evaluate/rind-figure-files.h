/* All of an evaluation's figures for other programs, in percent. docs/measures.md lists the keys. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

GBytes *rind_evaluation_dup_json (const RindEvaluation *self);
GBytes *rind_evaluation_dup_csv (const RindEvaluation *self); /* a row for each contender and group */
