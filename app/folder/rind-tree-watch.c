/* One file monitor for each folder, as the kernel watches no deeper than that. */
#include "app/folder/rind-tree-watch.h"

struct _RindTreeWatch
{
  GFile *root;
  GHashTable *monitors; /* by sub-folder */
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
forget_folder (RindTreeWatch *self, const char *name)
{
  g_autofree char *prefix = g_strconcat (name, "/", NULL);

  return g_hash_table_contains (self->monitors, prefix)
         && g_hash_table_foreach_remove (self->monitors, is_below, prefix) > 0;
}

static void
on_changed (GFileMonitor *monitor, GFile *file, GFile *other, GFileMonitorEvent event, RindTreeWatch *self)
{
  g_autofree char *name = g_file_get_relative_path (self->root, file);

  if (name == NULL || name[0] == '.' || strstr (name, "/.") != NULL)
    return;
  if (event == G_FILE_MONITOR_EVENT_DELETED)
    self->func (forget_folder (self, name) ? RIND_CHANGE_FOLDER : RIND_CHANGE_REMOVED, name, self->user_data);
  else if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
    self->func (g_file_test (g_file_peek_path (file), G_FILE_TEST_IS_DIR) ? RIND_CHANGE_FOLDER : RIND_CHANGE_WRITTEN,
                name, self->user_data);
}

gboolean
rind_tree_watch_add (RindTreeWatch *self, const char *subfolder)
{
  if (g_hash_table_contains (self->monitors, subfolder))
    return FALSE;

  g_autoptr (GFile) folder = g_file_resolve_relative_path (self->root, subfolder);
  GFileMonitor *monitor = g_file_monitor_directory (folder, G_FILE_MONITOR_NONE, NULL, NULL);

  if (monitor == NULL)
    return FALSE;
  g_signal_connect (monitor, "changed", G_CALLBACK (on_changed), self);
  return g_hash_table_insert (self->monitors, g_strdup (subfolder), monitor);
}

RindTreeWatch *
rind_tree_watch_new (const char *root, RindChangeFunc func, gpointer user_data)
{
  RindTreeWatch *self = g_new (RindTreeWatch, 1);

  *self = (RindTreeWatch){ g_file_new_for_path (root),
                           g_hash_table_new_full (g_str_hash, g_str_equal, g_free, stop_monitor), func, user_data };
  return self;
}

void
rind_tree_watch_free (RindTreeWatch *self)
{
  g_hash_table_unref (self->monitors);
  g_object_unref (self->root);
  g_free (self);
}
