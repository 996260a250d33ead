/* What the writers of a dataset's many files share. */
#pragma once

#include "io/rind-report.h"

/* Makes the file and its folders. It is quick and not atomic, so it is for a folder that nobody sees yet. */
gboolean rind_output_write (const char *path, const char *data, gsize size, GError **error);

/* Notes FORMAT, which takes COUNT as its one %u, unless COUNT is 0. */
void rind_output_note (RindReport *report, guint count, const char *format);
