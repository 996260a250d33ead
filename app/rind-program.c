/* Start-up that the window and the command line share. */
#include "app/rind-program.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "engine/rind-paths.h"

void
rind_program_init (void)
{
  g_autofree char *locale_dir = rind_dup_locale_dir ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, locale_dir);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
