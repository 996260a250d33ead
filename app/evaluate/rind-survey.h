/* From a photo's labels to the fruit that the measures take. */
#pragma once

#include "engine/metrics/rind-groups.h"
#include "io/annotations/rind-annotation.h"

/* The fruit of ANNOTATION, in the order of its instances, with their occlusion and the photo's scene and conditions.
 * What a person has chosen or flagged wins. The photo is not read, so poor light is set only by its flag. The keys of
 * levels, causes, scenes and conditions are in rind_group_names. */
RindFruitSet *rind_survey_annotation (const RindAnnotation *annotation);
