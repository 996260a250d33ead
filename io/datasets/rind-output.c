/* Files and notes. */
#include "io/datasets/rind-output.h"

#include <glib/gstdio.h>

#include "io/rind-files.h"

gboolean
rind_output_write (const char *path, const char *data, gsize size, GError **error)
{
  g_unlink (path); /* written in place, a longer file would keep its tail */
  return rind_file_make_parents (path, error)
         && g_file_set_contents_full (path, data, size, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

void
rind_output_note (RindReport *report, guint count, const char *format)
{
  if (count > 0)
    rind_report_message (report, RIND_SEVERITY_NOTE, format, count);
}
