/* A stage of a job that is done whole or fails. */
#pragma once

#include "io/rind-report.h"

typedef gboolean (*RindStepFunc) (guint index, gpointer user_data, GError **error);

/* Calls STEP for each index on all cores, as the stage STAGE of REPORT, until one fails or the job is cancelled. */
gboolean rind_parallel_try (guint n_steps, RindStepFunc step, gpointer user_data, const char *stage, RindReport *report,
                            GError **error);
