/* Pairs a photo's fruit at the working threshold, and gives each thing that went wrong one kind. */
#pragma once

#include "engine/metrics/rind-judgement.h"

#define RIND_RELATED_IOU 0.1 /* below this, a prediction is not about that fruit */

/* Fills in JUDGEMENT's failures and verdicts from its mask pairs and its verdicts' groups. */
void rind_failures_find (RindJudgement *judgement, const RindRules *rules);
