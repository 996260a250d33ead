/* bench-folder FOLDER N opens a folder and steps through N of its photos as a window would, without drawing them. It
 * prints each measure's name and value. */
#include <stdio.h>

#include "app/folder/rind-folder.h"
#include "app/folder/rind-photo-cache.h"

#define VIEW_WIDTH 1300
#define VIEW_HEIGHT 900
#define PAUSE_MS 300 /* a very quick glance */

static double longest_stall_ms;

static double
now_ms (clockid_t clock)
{
  struct timespec time;

  clock_gettime (clock, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

/* Stalls are in this thread's processor time, which leaves out the wait for the next event. */
static void
turn (void)
{
  double start_ms = now_ms (CLOCK_THREAD_CPUTIME_ID);

  g_main_context_iteration (NULL, TRUE);
  longest_stall_ms = MAX (longest_stall_ms, now_ms (CLOCK_THREAD_CPUTIME_ID) - start_ms);
}

static void
raise_flag (gpointer flag)
{
  *(gboolean *) flag = TRUE;
}

static void
run_until (const gboolean *flag)
{
  while (!*flag)
    turn ();
}

static void
report (const char *name, double value)
{
  printf ("%s\t%.1f\n", name, value);
}

static void
report_memory (const char *name)
{
  g_autofree char *status = NULL;

  /* getrusage would give the peak of the program that started this one, if that is higher. */
  if (g_file_get_contents ("/proc/self/status", &status, NULL, NULL))
    report (name, g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL) / 1024);
}

static const char *
get_path (RindFolder *folder, guint position)
{
  GListModel *model = G_LIST_MODEL (folder);
  g_autoptr (RindFolderItem) item = g_list_model_get_item (model, position % g_list_model_get_n_items (model));

  return rind_folder_item_get_path (item);
}

static void
on_loaded (GObject *cache, GAsyncResult *result, gpointer pyramid)
{
  g_autoptr (GError) error = NULL;

  *(RindPyramid **) pyramid = rind_photo_cache_load_finish (RIND_PHOTO_CACHE (cache), result, &error);
  g_assert_no_error (error);
}

static RindPyramid *
show (RindFolder *folder, RindPhotoCache *cache, guint position)
{
  RindPyramid *pyramid = NULL;

  rind_photo_cache_load_async (cache, get_path (folder, position), NULL, on_loaded, &pyramid);
  rind_photo_cache_look_ahead (
      cache, (const char *const[]){ get_path (folder, position + 1), get_path (folder, position + 2), NULL });
  while (pyramid == NULL)
    turn ();

  RindBox whole = { 0, 0, rind_pyramid_get_width (pyramid), rind_pyramid_get_height (pyramid) };

  rind_pyramid_get_tiles (pyramid, whole, MIN (VIEW_WIDTH / whole.x1, VIEW_HEIGHT / whole.y1));
  return pyramid;
}

static void
zoom_in (RindPyramid *pyramid)
{
  double x = rind_pyramid_get_width (pyramid) / 2.0, y = rind_pyramid_get_height (pyramid) / 2.0;
  double start_ms = now_ms (CLOCK_MONOTONIC);
  RindBox view = { x, y, x + VIEW_WIDTH, y + VIEW_HEIGHT };
  gboolean is_sharp = FALSE;
  gulong handler = g_signal_connect_swapped (pyramid, "changed", G_CALLBACK (raise_flag), &is_sharp);

  rind_pyramid_get_tiles (pyramid, view, 1);
  run_until (&is_sharp);
  rind_pyramid_get_tiles (pyramid, view, 1);
  report ("Sharp after zooming to 100%, ms", now_ms (CLOCK_MONOTONIC) - start_ms);
  g_signal_handler_disconnect (pyramid, handler);
}

static void
step_through (RindFolder *folder, RindPhotoCache *cache, int n_photos)
{
  double slowest_ms = 0;

  for (int i = 1; i <= n_photos; i++)
    {
      gboolean has_paused = FALSE;

      g_timeout_add_once (PAUSE_MS, raise_flag, &has_paused);
      run_until (&has_paused);

      double start_ms = now_ms (CLOCK_MONOTONIC);

      g_object_unref (show (folder, cache, i));
      slowest_ms = MAX (slowest_ms, now_ms (CLOCK_MONOTONIC) - start_ms);
      if (i == n_photos / 4)
        report_memory ("Peak memory after a quarter of the photos, MiB");
    }
  report_memory ("Peak memory after all, MiB");
  report ("Slowest next photo, ms", slowest_ms);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 3, EXIT_FAILURE);

  double start_ms = now_ms (CLOCK_MONOTONIC);
  g_autoptr (RindFolder) folder = rind_folder_new (argv[1], NULL);
  g_autoptr (RindPhotoCache) cache = rind_photo_cache_new ();

  rind_photo_cache_set_view_size (cache, VIEW_WIDTH, VIEW_HEIGHT);
  while (g_list_model_get_n_items (G_LIST_MODEL (folder)) == 0)
    turn ();
  report ("First photo listed, ms", now_ms (CLOCK_MONOTONIC) - start_ms);
  g_object_unref (show (folder, cache, 0));
  report ("First photo ready to draw, ms", now_ms (CLOCK_MONOTONIC) - start_ms);
  while (!rind_folder_is_listed (folder) || rind_folder_count (folder, RIND_PHOTO_UNKNOWN) > 0)
    turn ();
  report ("Every photo's state known, ms", now_ms (CLOCK_MONOTONIC) - start_ms);
  step_through (folder, cache, g_ascii_strtoll (argv[2], NULL, 10));

  g_autoptr (RindPyramid) pyramid = show (folder, cache, 0);

  zoom_in (pyramid);
  report_memory ("Peak memory at 100%, MiB");
  report ("Longest main-thread stall, ms", longest_stall_ms);
  return EXIT_SUCCESS;
}
