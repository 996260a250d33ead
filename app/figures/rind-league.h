/* The papers' table: a row for each contender, and the best of each column in bold. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "app/figures/rind-sheet.h"

/* With several contenders, it also counts the fruit that got better and worse than under the first. */
RindSheet rind_evaluation_dup_league (const RindEvaluation *self);
