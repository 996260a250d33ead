/* The cases that a gallery shows, worst first, as a GListModel whose items stand for their positions alone. Main thread
 * only. */
#pragma once

#include "app/inspect/rind-study.h"

#define RIND_TYPE_CASE_LIST (rind_case_list_get_type ())
G_DECLARE_FINAL_TYPE (RindCaseList, rind_case_list, RIND, CASE_LIST, GObject)

RindCaseList *rind_case_list_new (void);
void rind_case_list_fill (RindCaseList *self, const RindEvaluation *evaluation, RindCaseFilter filter);

const RindEvaluation *rind_case_list_get_evaluation (RindCaseList *self);
RindSpot rind_case_list_get_spot (RindCaseList *self, guint position);
char *rind_case_list_dup_title (RindCaseList *self, guint position); /* what went wrong, or what changed */

/* For people: SPOT's occlusion and photo, and how one contender did on its fruit. */
char *rind_spot_describe (RindSpot spot, const RindEvaluation *evaluation);
char *rind_spot_describe_outcome (RindSpot spot, const RindEvaluation *evaluation, int contender);
