/* Puts an export's label files in the layout that each format's readers expect. */
#pragma once

#include "app/convert/rind-export-plan.h"

/* Writes below FOLDER what will end up in the output folder, or beside the output file. */
gboolean rind_export_labels (const RindExportPlan *plan, const RindExportOptions *options, const char *folder,
                             RindReport *report, GError **error);
