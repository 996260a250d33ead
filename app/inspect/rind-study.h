/* The evaluation of a workspace's photos, kept up with their edits. Main thread only.
 *
 * Signals, without arguments:
 *   "changed"  the evaluation, the filter, the facet, or whether it is stale
 *   "opened"   the user asked to see a case, which rind_study_take_opened gives */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/inspect/rind-case-filter.h"
#include "app/probe/rind-sweep.h"

#define RIND_TYPE_STUDY (rind_study_get_type ())
G_DECLARE_FINAL_TYPE (RindStudy, rind_study, RIND, STUDY, GObject)

RindStudy *rind_study_new (RindWorkspace *workspace);
RindWorkspace *rind_study_get_workspace (RindStudy *self);

/* Call as a job begins to read the saved labels. Edits from then on are applied to the evaluation that it gives. */
void rind_study_expect_evaluation (RindStudy *self);
void rind_study_set_evaluation (RindStudy *self, const RindEvaluation *evaluation);
const RindEvaluation *rind_study_get_evaluation (RindStudy *self); /* or NULL. Lent until "changed" */

/* Whether photos were checked or unchecked since, which only another job can follow. */
gboolean rind_study_is_stale (RindStudy *self);

/* The cases that are on show, and the one of rind_facets that the plots are split by. */
RindCaseFilter rind_study_get_filter (RindStudy *self);
void rind_study_set_filter (RindStudy *self, RindCaseFilter filter);
const RindFacet *rind_study_get_facet (RindStudy *self);
void rind_study_set_facet (RindStudy *self, const RindFacet *facet);

/* RindSweep: the latest of each model over the evaluation's fruit. */
const GArray *rind_study_get_sweeps (RindStudy *self);
void rind_study_add_sweep (RindStudy *self, const RindSweep *sweep);

/* The filter's contender's predictions for a photo, or NULL. */
const RindAnnotation *rind_study_get_predictions (RindStudy *self, const char *photo_path);

/* A place in one of the evaluation's photos. */
typedef struct
{
  int photo;
  int fruit; /* of the truth, or -1 */
  RindBox bounds;
} RindSpot;

/* Goes to SPOT's photo. Fails if the workspace does not have it. */
gboolean rind_study_open (RindStudy *self, RindSpot spot, GError **error);

/* Once, when DOCUMENT is that of the spot last opened: selects its fruit there, and gives its bounds. */
gboolean rind_study_take_opened (RindStudy *self, RindDocument *document, RindBox *bounds);
