/* A walk that takes turns: a worker reads some folders, then the main thread takes their photos when it is idle. */
#include "app/folder/rind-folder-scan.h"

#include "io/photos/rind-photo.h"
#include "io/rind-files.h"

#define FOLDERS_PER_TURN 64
#define PHOTOS_PER_TURN 2048
#define CLOCK_SLACK_US (2 * G_USEC_PER_SEC) /* the coarsest file times, which are FAT's */

typedef struct
{
  char *path;
  RindWalk *walk;
  gint64 read_us;        /* when the worker's last turn began */
  GPtrArray *subfolders; /* what it found */
  GPtrArray *names;
  guint n_delivered;
  GCancellable *cancellable;
  const RindScanListener *listener;
  gpointer user_data;
} Scan;

static void read_more (Scan *scan);

static void
scan_free (Scan *scan)
{
  g_object_unref (scan->cancellable);
  g_ptr_array_unref (scan->names);
  g_ptr_array_unref (scan->subfolders);
  rind_walk_free (scan->walk);
  g_free (scan->path);
  g_free (scan);
}

static void
finish (Scan *scan, const GError *error)
{
  if (!g_cancellable_is_cancelled (scan->cancellable))
    scan->listener->finished (error, scan->user_data);
  scan_free (scan);
}

static gboolean
deliver_photos (gpointer user_data)
{
  Scan *scan = user_data;
  guint n_names = MIN (scan->names->len - scan->n_delivered, PHOTOS_PER_TURN);

  if (n_names > 0 && !g_cancellable_is_cancelled (scan->cancellable))
    scan->listener->found_photos ((const char *const *) scan->names->pdata + scan->n_delivered, n_names,
                                  scan->user_data);
  scan->n_delivered += n_names;
  if (scan->n_delivered < scan->names->len)
    return G_SOURCE_CONTINUE;

  if (rind_walk_peek (scan->walk) != NULL)
    read_more (scan);
  else
    finish (scan, NULL);
  return G_SOURCE_REMOVE;
}

static void
on_read (GObject *source, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GError) error = NULL;
  Scan *scan = user_data;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      finish (scan, error);
      return;
    }
  for (guint i = 0; i < scan->subfolders->len; i++)
    {
      g_autofree char *path = g_build_filename (scan->path, scan->subfolders->pdata[i], NULL);
      gboolean is_recent = rind_file_stamp (path).modified_ns / 1000 > scan->read_us - CLOCK_SLACK_US;

      scan->listener->found_folder (scan->subfolders->pdata[i], is_recent, scan->user_data);
    }
  if (deliver_photos (scan) == G_SOURCE_CONTINUE)
    g_idle_add (deliver_photos, scan);
}

static void
read_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Scan *scan = data;
  GError *error = NULL;

  g_ptr_array_set_size (scan->subfolders, 0);
  g_ptr_array_set_size (scan->names, 0);
  scan->n_delivered = 0;
  scan->read_us = g_get_real_time ();
  while (error == NULL && rind_walk_peek (scan->walk) != NULL && scan->subfolders->len < FOLDERS_PER_TURN
         && scan->names->len < PHOTOS_PER_TURN)
    {
      g_ptr_array_add (scan->subfolders, g_strdup (rind_walk_peek (scan->walk)));
      rind_walk_step (scan->walk, scan->names, &error);
    }
  if (error != NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
read_more (Scan *scan)
{
  g_autoptr (GTask) task = g_task_new (NULL, scan->cancellable, on_read, scan);

  g_task_set_task_data (task, scan, NULL);
  g_task_run_in_thread (task, read_thread);
}

void
rind_folder_scan (const char *path, GCancellable *cancellable, const RindScanListener *listener, gpointer user_data)
{
  Scan *scan = g_new (Scan, 1);

  *scan = (Scan){
    .path = g_strdup (path),
    .walk = rind_walk_new (path, rind_photo_has_extension),
    .subfolders = g_ptr_array_new_with_free_func (g_free),
    .names = g_ptr_array_new_with_free_func (g_free),
    .cancellable = g_object_ref (cancellable),
    .listener = listener,
    .user_data = user_data,
  };
  read_more (scan);
}
