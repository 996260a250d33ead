/* Puts an export's photos in place. */
#pragma once

#include "app/convert/rind-export-plan.h"

/* Links, copies or redraws the photos of PLAN into its photo folder below FOLDER, on all cores. One that cannot be
 * decoded is a failure in REPORT, and is dropped from PLAN. */
gboolean rind_export_photos (RindExportPlan *plan, const char *folder, RindReport *report, GError **error);
