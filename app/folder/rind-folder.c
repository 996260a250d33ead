/* Keeps the sorted list of photos and its totals in step with scans, summaries and changes on disk. */
#include "app/folder/rind-folder.h"

#include "app/folder/rind-folder-item-private.h"
#include "app/folder/rind-folder-scan.h"
#include "app/folder/rind-summary-reader.h"
#include "app/folder/rind-tree-watch.h"
#include "io/labelme/rind-labelme-paths.h"
#include "io/photos/rind-photo.h"

#define PROGRESS_INTERVAL_MS 200
#define RESCAN_DELAY_MS 200 /* photos arrive in crowds */

struct _RindFolder
{
  GObject parent_instance;
  char *path, *label_folder;
  GListStore *items;
  guint state_counts[RIND_N_PHOTO_STATES];
  GHashTable *label_counts; /* interned label to the number of photos that use it */
  guint progress_source;

  RindSummaryReader *reader;
  RindTreeWatch *photo_watch, *label_watch; /* the second only with a label folder */
  GCancellable *cancellable;
  guint cursor; /* the items before this are those that the running scan has found */
  guint rescan_source;
  gboolean is_listed, is_scanning, is_stale;
};

enum
{
  LISTED,
  PROGRESS,
  PHOTO_CHANGED,
  LABELS_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void rind_folder_list_model_init (GListModelInterface *interface);
static void scan (RindFolder *self);
static void reread_label_folder (RindFolder *self, const char *subfolder);

G_DEFINE_FINAL_TYPE_WITH_CODE (RindFolder, rind_folder, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, rind_folder_list_model_init))

static guint
get_n_items (GListModel *model)
{
  return g_list_model_get_n_items (G_LIST_MODEL (RIND_FOLDER (model)->items));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (RIND_FOLDER (model)->items), position);
}

static GType
get_item_type (GListModel *model)
{
  return RIND_TYPE_FOLDER_ITEM;
}

/* Lends the item, or returns NULL past the end. */
static RindFolderItem *
peek (RindFolder *self, guint position)
{
  g_autoptr (RindFolderItem) item = get_item (G_LIST_MODEL (self), position);

  return item;
}

/* The first position whose name is not before NAME. */
static guint
bisect (RindFolder *self, const char *name)
{
  guint low = 0, high = get_n_items (G_LIST_MODEL (self));

  while (low < high)
    {
      guint middle = low + (high - low) / 2;

      if (rind_photo_compare_names (rind_folder_item_get_name (peek (self, middle)), name) < 0)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static gboolean
is_named (RindFolderItem *item, const char *name)
{
  return item != NULL && g_str_equal (rind_folder_item_get_name (item), name);
}

gboolean
rind_folder_find (RindFolder *self, const char *name, guint *position)
{
  gsize length = g_str_equal (self->path, "/") ? 0 : strlen (self->path);

  if (strncmp (name, self->path, length) == 0 && name[length] == '/')
    name += length + 1;

  guint found = bisect (self, name);

  if (!is_named (peek (self, found), name))
    return FALSE;
  *position = found;
  return TRUE;
}

static RindFolderItem *
lookup (RindFolder *self, const char *name)
{
  guint position;

  return rind_folder_find (self, name, &position) ? peek (self, position) : NULL;
}

/* Totals */

static void
emit_progress (gpointer user_data)
{
  RindFolder *self = user_data;

  self->progress_source = 0;
  g_signal_emit (self, signals[PROGRESS], 0);
}

/* Adds ITEM to the totals, or with a STEP of -1 takes it out. */
static void
tally (RindFolder *self, RindFolderItem *item, int step)
{
  const RindPhotoSummary *summary = rind_folder_item_get_summary (item);

  self->state_counts[summary->state] += step;
  for (const char *const *label = summary->labels; *label != NULL; label++)
    {
      int count = GPOINTER_TO_INT (g_hash_table_lookup (self->label_counts, *label)) + step;

      if (count > 0)
        g_hash_table_insert (self->label_counts, (gpointer) *label, GINT_TO_POINTER (count));
      else
        g_hash_table_remove (self->label_counts, *label);
    }
  if (self->progress_source == 0)
    self->progress_source = g_timeout_add_once (PROGRESS_INTERVAL_MS, emit_progress, self);
}

/* Every change to an item lies between these two. The first returns NULL if NAME is not listed. */
static RindFolderItem *
begin_change (RindFolder *self, const char *name)
{
  RindFolderItem *item = lookup (self, name);

  if (item != NULL)
    tally (self, item, -1);
  return item;
}

static void
end_change (RindFolder *self, RindFolderItem *item)
{
  tally (self, item, +1);
  rind_folder_item_emit_changed (item);
}

static void
set_summary (RindFolder *self, const char *name, const RindPhotoSummary *summary)
{
  RindFolderItem *item = begin_change (self, name);

  if (item == NULL)
    return;
  rind_folder_item_set_labels (item, summary);
  end_change (self, item);
}

void
rind_folder_set_annotation (RindFolder *self, const char *name, const RindAnnotation *annotation)
{
  g_autoptr (RindSummary) of_labels = rind_summary_new (annotation);
  RindPhotoSummary summary = rind_photo_summary_from (of_labels);

  set_summary (self, name, &summary);
}

void
rind_folder_set_proposals (RindFolder *self, const char *name, guint n_proposals, double expected_error)
{
  RindFolderItem *item = begin_change (self, name);

  if (item == NULL)
    return;
  rind_folder_item_set_proposals (item, n_proposals, expected_error);
  end_change (self, item);
}

void
rind_folder_set_unreadable (RindFolder *self, const char *name, const GError *error)
{
  RindFolderItem *item = begin_change (self, name);

  if (item == NULL)
    return;
  rind_folder_item_set_photo_problem (item, error != NULL ? error->message : NULL);
  end_change (self, item);
}

static void
on_summary_read (RindFolderItem *item, const RindPhotoSummary *summary, gpointer self)
{
  set_summary (self, rind_folder_item_get_name (item), summary);
}

/* Scanning */

/* Replaces the N_GONE items at the cursor by ADDED, which is emptied. */
static void
splice (RindFolder *self, guint n_gone, GPtrArray *added)
{
  guint position = self->cursor;

  for (guint i = 0; i < n_gone; i++)
    tally (self, peek (self, position + i), -1);
  for (guint i = 0; i < added->len; i++)
    {
      tally (self, added->pdata[i], +1);
      rind_summary_reader_add (self->reader, added->pdata[i], FALSE);
    }
  self->cursor += added->len;
  if (n_gone > 0 || added->len > 0)
    g_list_store_splice (self->items, position, n_gone, added->pdata, added->len);
  g_ptr_array_set_size (added, 0);
}

/* Both the list and NAMES are sorted, so one pass finds what came and what went. */
static void
on_photos_found (const char *const *names, guint n_names, gpointer user_data)
{
  g_autoptr (RindFolder) self = g_object_ref (user_data);
  g_autoptr (GPtrArray) added = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_gone = 0;

  for (guint i = 0; i < n_names; i++)
    {
      RindFolderItem *item;

      while ((item = peek (self, self->cursor + n_gone)) != NULL
             && rind_photo_compare_names (rind_folder_item_get_name (item), names[i]) < 0)
        n_gone++;
      if (is_named (item, names[i]))
        {
          splice (self, n_gone, added);
          n_gone = 0;
          self->cursor++;
        }
      else
        g_ptr_array_add (added, rind_folder_item_new (self->path, names[i]));
    }
  splice (self, n_gone, added);
}

static void
on_folder_found (const char *subfolder, gboolean is_recent, gpointer user_data)
{
  RindFolder *self = user_data;
  gboolean is_new = rind_tree_watch_add (self->photo_watch, subfolder);

  /* Nothing reports what happened between reading a folder and starting to watch it. */
  if (is_new && is_recent)
    self->is_stale = TRUE;
  if (self->label_watch != NULL ? rind_tree_watch_add (self->label_watch, subfolder) : is_new)
    reread_label_folder (self, subfolder);
}

static void
rescan_soon (RindFolder *self)
{
  self->is_stale = TRUE;
  if (!self->is_scanning && self->rescan_source == 0)
    self->rescan_source = g_timeout_add_once (RESCAN_DELAY_MS, (GSourceOnceFunc) scan, self);
}

/* A folder that has become unreadable keeps its list: its drive may come back. */
static void
on_scan_finished (const GError *error, gpointer user_data)
{
  g_autoptr (RindFolder) self = g_object_ref (user_data);
  g_autoptr (GPtrArray) nothing = g_ptr_array_new ();

  if (error == NULL)
    splice (self, get_n_items (G_LIST_MODEL (self)) - self->cursor, nothing);
  self->is_scanning = FALSE;
  if (self->is_stale)
    rescan_soon (self);
  if (!self->is_listed)
    {
      self->is_listed = TRUE;
      g_signal_emit (self, signals[LISTED], 0, error);
    }
}

static void
scan (RindFolder *self)
{
  static const RindScanListener listener = { on_folder_found, on_photos_found, on_scan_finished };

  self->rescan_source = self->cursor = 0;
  self->is_stale = FALSE;
  self->is_scanning = TRUE;
  rind_folder_scan (self->path, self->cancellable, &listener, self);
}

/* Changes on disk */

static void
reread_labels (RindFolder *self, RindFolderItem *item, gboolean is_urgent)
{
  rind_summary_reader_add (self->reader, item, is_urgent);
  g_signal_emit (self, signals[LABELS_CHANGED], 0, item);
}

/* The file a.json can be that of a.jpg or a.png, and a.png.json is a.png's. */
static void
reread_label_file (RindFolder *self, const char *name)
{
  g_autofree char *stem = g_strndup (name, strrchr (name, '.') - name);
  g_autofree char *past_last = g_strconcat (stem, ".\xff", NULL);

  for (guint position = bisect (self, stem), end = bisect (self, past_last); position < end; position++)
    {
      const char *photo = rind_folder_item_get_name (peek (self, position));

      if (g_str_equal (photo, stem)
          || (g_str_has_prefix (photo, stem) && strrchr (photo, '.') == photo + strlen (stem)))
        reread_labels (self, peek (self, position), TRUE);
    }
}

static void
reread_label_folder (RindFolder *self, const char *subfolder)
{
  for (guint position = bisect (self, subfolder); position < get_n_items (G_LIST_MODEL (self)); position++)
    {
      if (!g_str_has_prefix (rind_folder_item_get_name (peek (self, position)), subfolder))
        break;
      reread_labels (self, peek (self, position), FALSE);
    }
}

static void
on_label_change (RindChange change, const char *name, gpointer user_data)
{
  g_autoptr (RindFolder) self = g_object_ref (user_data);

  if (change == RIND_CHANGE_FOLDER)
    {
      reread_label_folder (self, name);
      rescan_soon (self); /* which starts to watch it */
    }
  else if (rind_labelme_has_extension (name))
    reread_label_file (self, name);
}

static void
on_photo_change (RindChange change, const char *name, gpointer user_data)
{
  g_autoptr (RindFolder) self = g_object_ref (user_data);
  RindFolderItem *item = lookup (self, name);

  if (item != NULL && change == RIND_CHANGE_WRITTEN)
    {
      rind_folder_set_proposals (self, name, 0, 0);
      rind_folder_set_unreadable (self, name, NULL);
      g_signal_emit (self, signals[PHOTO_CHANGED], 0, item);
    }
  else if (change == RIND_CHANGE_FOLDER || rind_photo_has_extension (name))
    rescan_soon (self);
  else if (self->label_watch == NULL)
    on_label_change (change, name, self);
}

/* Questions */

gboolean
rind_folder_find_work (RindFolder *self, guint position, guint *found)
{
  guint n_items = get_n_items (G_LIST_MODEL (self));

  for (guint step = 1; step < n_items; step++)
    {
      guint other = (position + step) % n_items;
      RindPhotoState state = rind_folder_item_get_summary (peek (self, other))->state;

      if (state != RIND_PHOTO_DONE && state != RIND_PHOTO_UNREADABLE)
        {
          *found = other;
          return TRUE;
        }
    }
  return FALSE;
}

guint
rind_folder_count (RindFolder *self, RindPhotoState state)
{
  return self->state_counts[state];
}

GPtrArray *
rind_folder_dup_labels (RindFolder *self)
{
  g_autoptr (GList) sorted = g_list_sort (g_hash_table_get_keys (self->label_counts), (GCompareFunc) g_utf8_collate);
  GPtrArray *labels = g_ptr_array_new ();

  for (GList *link = sorted; link != NULL; link = link->next)
    g_ptr_array_add (labels, link->data);
  return labels;
}

const char *
rind_folder_get_path (RindFolder *self)
{
  return self->path;
}

const char *
rind_folder_get_label_folder (RindFolder *self)
{
  return self->label_folder;
}

gboolean
rind_folder_is_listed (RindFolder *self)
{
  return self->is_listed;
}

void
rind_folder_set_import (RindFolder *self, RindImport *import)
{
  rind_summary_reader_set_import (self->reader, import);
}

RindFolder *
rind_folder_new (const char *path, const char *label_folder)
{
  RindFolder *self = g_object_new (RIND_TYPE_FOLDER, NULL);

  self->path = g_canonicalize_filename (path, NULL);
  self->photo_watch = rind_tree_watch_new (self->path, on_photo_change, self);
  if (label_folder != NULL)
    {
      self->label_folder = g_canonicalize_filename (label_folder, NULL);
      self->label_watch = rind_tree_watch_new (self->label_folder, on_label_change, self);
    }
  self->reader = rind_summary_reader_new (self->label_folder, on_summary_read, self);
  scan (self);
  return self;
}

static void
rind_folder_finalize (GObject *object)
{
  RindFolder *self = RIND_FOLDER (object);

  g_cancellable_cancel (self->cancellable);
  g_clear_handle_id (&self->rescan_source, g_source_remove);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->label_watch, rind_tree_watch_free);
  rind_tree_watch_free (self->photo_watch);
  rind_summary_reader_free (self->reader);
  g_object_unref (self->cancellable);
  g_object_unref (self->items);
  g_hash_table_unref (self->label_counts);
  g_free (self->label_folder);
  g_free (self->path);
  G_OBJECT_CLASS (rind_folder_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, GType argument)
{
  return g_signal_new (name, RIND_TYPE_FOLDER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       argument != G_TYPE_NONE, argument);
}

static void
rind_folder_class_init (RindFolderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rind_folder_finalize;
  signals[LISTED] = add_signal ("listed", G_TYPE_ERROR);
  signals[PROGRESS] = add_signal ("progress", G_TYPE_NONE);
  signals[PHOTO_CHANGED] = add_signal ("photo-changed", RIND_TYPE_FOLDER_ITEM);
  signals[LABELS_CHANGED] = add_signal ("labels-changed", RIND_TYPE_FOLDER_ITEM);
}

static void
rind_folder_list_model_init (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

static void
rind_folder_init (RindFolder *self)
{
  self->items = g_list_store_new (RIND_TYPE_FOLDER_ITEM);
  self->label_counts = g_hash_table_new (NULL, NULL);
  self->cancellable = g_cancellable_new ();
  g_signal_connect_swapped (self->items, "items-changed", G_CALLBACK (g_list_model_items_changed), self);
}
