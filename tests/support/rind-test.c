/* Folders, inputs and programs for the C tests. */
#include "tests/support/rind-test.h"

#include <gio/gio.h>
#include <locale.h>
#include <math.h>
#include <sys/wait.h>

#include "engine/rind-paths.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#include <stdio.h>

/* GLib leaks the names of each test's folders on purpose. The only hook after a test is the line that reports it. */
static void
print_and_excuse_folders (const char *text)
{
  fputs (text, stdout);
  fflush (stdout);
  if (!g_str_has_prefix (text, "ok") && !g_str_has_prefix (text, "not ok"))
    return;

  const void *const names[] = { g_get_home_dir (),           g_get_user_cache_dir (),  g_get_user_config_dir (),
                                g_get_user_data_dir (),      g_get_user_state_dir (),  g_get_user_runtime_dir (),
                                g_get_system_config_dirs (), g_get_system_data_dirs () };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    __lsan_ignore_object (names[i]);
}
#endif

void
rind_test_init (int *argc, char ***argv)
{
  g_setenv ("LC_ALL", "C.UTF-8", TRUE);
  g_setenv ("GIO_USE_VFS", "local", TRUE);
  setlocale (LC_ALL, "");
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
#ifdef __SANITIZE_ADDRESS__
  g_set_print_handler (print_and_excuse_folders);
#endif
}

char *
rind_test_dup_shared_path (const char *name)
{
  const char *shared = g_getenv ("RIND_SHARED") != NULL ? g_getenv ("RIND_SHARED") : RIND_SHARED_DIR;

  if (g_file_test (shared, G_FILE_TEST_IS_DIR))
    return g_build_filename (shared, name, NULL);
  g_test_skip ("there is no ../shared");
  return NULL;
}

char *
rind_test_dup_scratch_path (const char *name)
{
  char *path = g_build_filename (g_get_home_dir (), "scratch", name, NULL);
  g_autofree char *parent = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (parent, 0755));
  return path;
}

char *
rind_test_write (const char *name, const char *text)
{
  char *path = rind_test_dup_scratch_path (name);

  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  return path;
}

RindRing *
rind_test_random_ring (GRand *random, RindPoint centre, double radius, int n_points)
{
  RindRing *ring = rind_ring_new (NULL, n_points);
  double heights[3], phases[3];

  for (int k = 0; k < 3; k++)
    {
      heights[k] = g_rand_double_range (random, 0, 0.1);
      phases[k] = g_rand_double_range (random, 0, 2 * G_PI);
    }
  for (int i = 0; i < n_points; i++)
    {
      double angle = 2 * G_PI * i / n_points, reach = radius;

      for (int k = 0; k < 3; k++)
        reach += radius * heights[k] * cos ((k + 2) * angle + phases[k]);
      ring->points[i] = (RindPoint){ centre.x + reach * sin (angle), centre.y - reach * cos (angle) };
    }
  return ring;
}

RindTestRun
rind_test_run_cli (const char *first, ...)
{
  g_autofree char *build_dir = rind_dup_module_dir ();
  g_autofree char *program = g_build_filename (build_dir, "rind-cli", NULL);
  g_autoptr (GPtrArray) argv = g_ptr_array_new ();
  g_auto (GStrv) environment = g_get_environ ();
  g_autoptr (GError) error = NULL;
  RindTestRun run = { 0 };
  va_list arguments;

  g_ptr_array_add (argv, program);
  va_start (arguments, first);
  for (const char *argument = first; argument != NULL; argument = va_arg (arguments, const char *))
    g_ptr_array_add (argv, (gpointer) argument);
  va_end (arguments);
  g_ptr_array_add (argv, NULL);

  environment = g_environ_setenv (environment, "HOME", g_get_home_dir (), TRUE);
  environment = g_environ_setenv (environment, "XDG_CACHE_HOME", g_get_user_cache_dir (), TRUE);
  environment = g_environ_setenv (environment, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  g_spawn_sync (NULL, (char **) argv->pdata, environment, 0, NULL, NULL, &run.out, &run.err, &run.status, &error);
  g_assert_no_error (error);
  if (!WIFEXITED (run.status) || WEXITSTATUS (run.status) > 2)
    g_error ("rind-cli crashed: %s", run.err);
  run.status = WEXITSTATUS (run.status);
  return run;
}

void
rind_test_run_clear (RindTestRun *run)
{
  g_clear_pointer (&run->out, g_free);
  g_clear_pointer (&run->err, g_free);
}
