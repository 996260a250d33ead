/* The program with the window. */
#include "app/rind-program.h"
#include "rind-config.h"
#include "ui/window/rind-application.h"

#include <glib/gi18n.h>
#include <stdio.h>

#define EXIT_USAGE 2

/* Without a graphics card, OpenGL is emulated: it then starts and draws several times slower than cairo. */
static void
choose_renderer (void)
{
  if (g_getenv ("GSK_RENDERER") != NULL || g_file_test ("/dev/dri", G_FILE_TEST_IS_DIR))
    return;
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  g_setenv ("GDK_DEBUG", "gl-disable", FALSE); /* or GDK loads the driver all the same */
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  choose_renderer ();
  rind_program_init ();
  g_set_application_name (_("Rind"));

  g_autoptr (RindLaunch) launch = rind_launch_parse (argv, &error);

  if (launch == NULL)
    {
      fprintf (stderr, _("rind: %s\nSee “rind --help”.\n"), error->message);
      return EXIT_USAGE;
    }
  if (launch->shows_version)
    {
      puts ("rind " RIND_VERSION);
      return EXIT_SUCCESS;
    }
  if (!gtk_init_check ())
    {
      fputs (_("rind: There is no display to open the window on. rind-cli works without one.\n"), stderr);
      return EXIT_FAILURE;
    }

  g_autoptr (RindApplication) application = rind_application_new (launch);

  return g_application_run (G_APPLICATION (application), 0, NULL);
}
