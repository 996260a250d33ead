/* Training behind the window: in the time that labelling leaves, into the model library, and so that a run which was
 * stopped or killed can be taken up again. Each source has one run at most. Call from the main thread. */
#pragma once

#include "app/retrain/rind-train-plan.h"

/* Takes PLAN. A new plan replaces the source's unfinished run. REPORT is used as by rind_train, and must outlive the
 * job. ADD_POINT is called on the main thread, always before CALLBACK. Both get USER_DATA. */
void rind_retrain_async (RindTrainPlan *plan, RindReport *report, RindCurveFunc add_point, GAsyncReadyCallback callback,
                         gpointer user_data);
RindTrainResult *rind_retrain_finish (GAsyncResult *result, GError **error);

/* Whether the new model proved better than MODEL. To have beaten its parent says nothing of any other. */
gboolean rind_retrain_has_beaten (const RindTrainResult *result, const RindModel *model);

/* The plan that resumes SOURCE's unfinished run. NULL if there is none, or if it is running. */
RindTrainPlan *rind_retrain_dup_unfinished (const char *source);
void rind_retrain_discard (const char *source);
