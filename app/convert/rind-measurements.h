/* A CSV table with a row for each fruit, for phenotyping. */
#pragma once

#include "app/convert/rind-export-plan.h"

/* Measures the source's own photos, whatever size they are exported at, and no copies. Lengths are in millimetres if
 * MM_PER_PIXEL is above 0, and otherwise in pixels; the headings say which. */
gboolean rind_measurements_write (const RindExportPlan *plan, double mm_per_pixel, const char *path, RindReport *report,
                                  GError **error);
