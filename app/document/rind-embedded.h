/* LabelMe files often come without their photos, which they embed. The editor shows copies of those, kept in the
 * user's cache folder, and treats the files' own folder as its label folder. These block. */
#pragma once

#include "io/rind-report.h"

/* Whether FOLDER has JSON files and no photos. Quick where it has photos. */
gboolean rind_embedded_may_fill (const char *folder);

/* The folder of the copies for LABEL_FOLDER. */
char *rind_embedded_dup_folder (const char *label_folder);

/* Makes that folder hold the photos that are only inside LABEL_FOLDER's files, and no others. Returns their paths by
 * those of their files. */
GHashTable *rind_embedded_unpack (const char *label_folder, RindReport *report, GError **error);
