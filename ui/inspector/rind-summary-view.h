/* A study's headline figures and plots. Clicking a bar filters its cases. */
#pragma once

#include <adwaita.h>

#include "app/inspect/rind-study.h"

#define RIND_TYPE_SUMMARY_VIEW (rind_summary_view_get_type ())
G_DECLARE_FINAL_TYPE (RindSummaryView, rind_summary_view, RIND, SUMMARY_VIEW, AdwBin)

/* Call once, and show it only while STUDY has an evaluation. Adds "figures" to its window's actions. */
void rind_summary_view_start (RindSummaryView *self, RindStudy *study);

void rind_summary_view_set_notes (RindSummaryView *self, const char *notes); /* of the job, or NULL */
