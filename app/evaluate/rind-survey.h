/* From a photo's labels to the fruit that the measures take. */
#pragma once

#include "engine/metrics/rind-judgement.h"
#include "io/annotations/rind-annotation.h"

/* The fruit of ANNOTATION, in the order of its instances, with their occlusion and the photo's scene and conditions.
 * What a person has chosen or flagged wins. The photo is not read, so poor light is set only by its flag. The keys of
 * levels, causes, scenes and conditions are in rind_group_names. */
RindFruitSet *rind_survey_annotation (const RindAnnotation *annotation);

/* The same fruit with their scores, but no occlusion, and without masks if MEASURES are of boxes alone. LABELS maps
 * interned names to indices; a name that it lacks, like every name if it is NULL, is 0. */
RindFruitSet *rind_survey_dup_fruit (const RindAnnotation *annotation, GHashTable *labels, RindMeasures measures);

/* Adds the occlusion, scene and conditions to the fruit of ANNOTATION. IS_LIGHT_POOR counts unless it has that flag. */
void rind_survey_complete (RindFruitSet *set, const RindAnnotation *annotation, gboolean is_light_poor);
