/* One file monitor for each folder, as the kernel watches no deeper than that. */
#include "app/folder/rind-tree-watch.h"

struct _RindTreeWatch
{
  GFile *root;
  GHashTable *monitors; /* by sub-folder */
  guint poll_source;    /* while the root is missing */
  RindChangeFunc func;
  gpointer user_data;
};

static void
stop_monitor (gpointer monitor)
{
  g_file_monitor_cancel (monitor);
  g_object_unref (monitor);
}

static gboolean
is_below (gpointer subfolder, gpointer monitor, gpointer prefix)
{
  return g_str_has_prefix (subfolder, prefix);
}

/* A monitor stays with its folder when that is moved away, so another of the same name needs a new one. */
static gboolean
forget_folder (RindTreeWatch *self, char *prefix)
{
  return g_hash_table_contains (self->monitors, prefix)
         && g_hash_table_foreach_remove (self->monitors, is_below, prefix) > 0;
}

static gboolean
is_folder (GFile *file)
{
  return g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_DIR);
}

static gboolean
look_for_root (gpointer user_data)
{
  RindTreeWatch *self = user_data;

  if (!is_folder (self->root))
    return G_SOURCE_CONTINUE;
  self->poll_source = 0;
  self->func (RIND_CHANGE_FOLDER, "", self->user_data);
  return G_SOURCE_REMOVE;
}

/* Nothing above the root is watched, so nothing would tell of its coming. */
static void
wait_for_root (RindTreeWatch *self)
{
  g_hash_table_remove_all (self->monitors);
  if (self->poll_source == 0)
    self->poll_source = g_timeout_add_seconds (1, look_for_root, self);
}

static void
on_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, RindTreeWatch *self)
{
  g_autofree char *name = g_file_get_relative_path (self->root, file);

  if (name == NULL && (event == G_FILE_MONITOR_EVENT_DELETED || event == G_FILE_MONITOR_EVENT_UNMOUNTED))
    wait_for_root (self);
  if (name == NULL || name[0] == '.' || strstr (name, "/.") != NULL)
    return;

  g_autofree char *subfolder = g_strconcat (name, "/", NULL);
  gboolean is_gone = event == G_FILE_MONITOR_EVENT_DELETED;

  if (!is_gone && event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    return;
  if (is_gone ? forget_folder (self, subfolder) : is_folder (file))
    self->func (RIND_CHANGE_FOLDER, subfolder, self->user_data);
  else
    self->func (is_gone ? RIND_CHANGE_REMOVED : RIND_CHANGE_WRITTEN, name, self->user_data);
}

gboolean
rind_tree_watch_add (RindTreeWatch *self, const char *subfolder)
{
  if (g_hash_table_contains (self->monitors, subfolder))
    return FALSE;

  g_autoptr (GFile) folder = g_file_resolve_relative_path (self->root, subfolder);
  GFileMonitor *monitor =
      is_folder (folder) ? g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL) : NULL;

  if (*subfolder == '\0' && !is_folder (folder))
    wait_for_root (self);
  if (monitor == NULL)
    return FALSE;
  g_signal_connect (monitor, "changed", G_CALLBACK (on_changed), self);
  return g_hash_table_insert (self->monitors, g_strdup (subfolder), monitor);
}

RindTreeWatch *
rind_tree_watch_new (const char *root, RindChangeFunc func, gpointer user_data)
{
  RindTreeWatch *self = g_new (RindTreeWatch, 1);

  *self = (RindTreeWatch){
    .root = g_file_new_for_path (root),
    .monitors = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, stop_monitor),
    .func = func,
    .user_data = user_data,
  };
  return self;
}

void
rind_tree_watch_free (RindTreeWatch *self)
{
  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_hash_table_unref (self->monitors);
  g_object_unref (self->root);
  g_free (self);
}
