/* How much of each fruit is hidden and by what, told from the outlines alone. */
#pragma once

#include "engine/metrics/rind-fruit.h"

/* The occlusion of FRUIT among those of SET, which it may be one of. Its WHOLE is the caller's to unref. */
RindOcclusion rind_occlusion_estimate (const RindFruitSet *set, const RindFruit *fruit);

/* Fills in every fruit's occlusion, and the scene class that follows from them. */
void rind_occlusion_survey (RindFruitSet *set);
