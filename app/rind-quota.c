/* Measures a folder only when what was written since may have filled it. */
#include "app/rind-quota.h"

#include <glib/gstdio.h>

#include "io/rind-files.h"

typedef struct
{
  char *path;
  RindFileStamp stamp;
} Entry;

static void
clear_entry (gpointer entry)
{
  g_free (((Entry *) entry)->path);
}

static int
compare_newest_first (gconstpointer first, gconstpointer second)
{
  gint64 a = ((const Entry *) first)->stamp.modified_ns, b = ((const Entry *) second)->stamp.modified_ns;

  return (a < b) - (a > b);
}

static void
prune (const char *folder, gint64 kept_bytes)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  const char *name;

  g_array_set_clear_func (entries, clear_entry);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    {
      Entry entry = { .path = g_build_filename (folder, name, NULL) };

      entry.stamp = rind_file_stamp (entry.path);
      g_array_append_val (entries, entry);
    }

  g_array_sort (entries, compare_newest_first);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      kept_bytes -= entry->stamp.size;
      if (kept_bytes < 0 && i > 0)
        g_unlink (entry->path);
    }
}

void
rind_quota_spend (RindQuota *self, const char *folder, gsize n_bytes)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->bytes_left -= (gint64) n_bytes;
  if (self->bytes_left >= 0)
    return;
  self->bytes_left = self->max_bytes / 8;
  prune (folder, self->max_bytes - self->bytes_left);
}
