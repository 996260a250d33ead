/* Counts what people did with a model's proposals, which is the fair measure where that model drew the truth. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

gboolean rind_model_drew (const char *model_id, const RindAnnotation *truth); /* MODEL_ID is interned, or NULL */

/* Adds one photo to CORRECTIONS, one for each group. JUDGEMENT is of the predictions that TRUTH remembers. */
void rind_corrections_add_photo (RindCorrections *corrections, const RindAnnotation *truth,
                                 const RindJudgement *judgement);

int rind_count_drawn_by_model (const RindAnnotation *truth); /* of its fruit */
