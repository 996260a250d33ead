/* What the measures say of one photo: each fruit's occlusion, and how predictions fare against its shapes. */
#pragma once

#include "engine/metrics/rind-judgement.h"
#include "io/annotations/rind-annotation.h"

/* Counted by reference and unchanged once made. */
typedef struct
{
  RindAnnotation *annotation;
  GPtrArray *instances;     /* RindInstance, one for each fruit */
  RindFruitSet *fruit;      /* its scene is the estimate, whatever a person chose */
  RindJudgement *judgement; /* NULL without predictions */
} RindFindings;

/* Slow. PREDICTIONS may be NULL. Labels are ignored unless the predictions use some of the annotation's. */
RindFindings *rind_findings_new (const RindAnnotation *annotation, const RindAnnotation *predictions, double min_score,
                                 gboolean is_light_poor);
RindFindings *rind_findings_ref (const RindFindings *self);
void rind_findings_unref (RindFindings *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindFindings, rind_findings_unref)

int rind_findings_find_fruit (const RindFindings *self, guint32 shape_id); /* the one that it is a piece of, or -1 */

GArray *rind_instance_dup_ids (const RindInstance *instance); /* guint32, of its shapes */

/* For people. */
char *rind_occlusion_describe (const RindOcclusion *occlusion);
char *rind_failure_describe (const RindFailure *failure);
char *rind_findings_describe_verdict (const RindFindings *self, int fruit); /* NULL if there is none */
