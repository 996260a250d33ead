/* Keeps the list of photos in step with scans, summaries and changes on disk. */
#include "app/folder/rind-folder.h"

#include "app/folder/rind-folder-item-private.h"
#include "app/folder/rind-folder-scan.h"
#include "app/folder/rind-item-list.h"
#include "app/folder/rind-summary-reader.h"
#include "app/folder/rind-tree-watch.h"
#include "app/rind-signal.h"
#include "io/labelme/rind-labelme-paths.h"
#include "io/photos/rind-photo.h"

#define PROGRESS_INTERVAL_MS 200
#define RESCAN_DELAY_MS 200 /* photos arrive in crowds */

struct _RindFolder
{
  GObject parent_instance;
  char *path, *label_folder;
  RindItemList items;
  double min_score;
  guint progress_source;

  RindSummaryReader *reader;
  RindTreeWatch *photo_watch, *label_watch; /* the second only with a label folder */
  GCancellable *cancellable;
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
  return g_list_model_get_n_items (G_LIST_MODEL (RIND_FOLDER (model)->items.store));
}

static gpointer
get_item (GListModel *model, guint position)
{
  return g_list_model_get_item (G_LIST_MODEL (RIND_FOLDER (model)->items.store), position);
}

static GType
get_item_type (GListModel *model)
{
  return RIND_TYPE_FOLDER_ITEM;
}

gboolean
rind_folder_find (RindFolder *self, const char *name, guint *position)
{
  gsize length = g_str_equal (self->path, "/") ? 0 : strlen (self->path);

  if (strncmp (name, self->path, length) == 0 && name[length] == '/')
    name += length + 1;
  return rind_item_list_find (&self->items, name, position);
}

RindFolderItem *
rind_folder_lookup (RindFolder *self, const char *name)
{
  guint position;

  return rind_folder_find (self, name, &position) ? rind_item_list_peek (&self->items, position) : NULL;
}

/* Summaries */

static void
emit_progress (gpointer user_data)
{
  RindFolder *self = user_data;

  self->progress_source = 0;
  g_signal_emit (self, signals[PROGRESS], 0);
}

static void
report_progress_soon (RindFolder *self)
{
  if (self->progress_source == 0)
    self->progress_source = g_timeout_add_once (PROGRESS_INTERVAL_MS, emit_progress, self);
}

/* Takes ITEM out of the totals until end_change. Declines if it is NULL or no longer listed. */
static gboolean
begin_change (RindFolder *self, RindFolderItem *item)
{
  if (item == NULL || rind_folder_item_is_removed (item))
    return FALSE;
  rind_item_list_tally (&self->items, item, -1);
  return TRUE;
}

static void
end_change (RindFolder *self, RindFolderItem *item)
{
  rind_item_list_tally (&self->items, item, +1);
  report_progress_soon (self);
  rind_folder_item_emit_changed (item);
}

static void
set_summary (RindFolderItem *item, const RindPhotoSummary *summary, gpointer user_data)
{
  RindFolder *self = user_data;

  if (!begin_change (self, item))
    return;
  rind_folder_item_set_labels (item, summary);
  end_change (self, item);
}

void
rind_folder_set_annotation (RindFolder *self, const char *name, const RindAnnotation *annotation)
{
  g_autoptr (RindSummary) of_labels = rind_summary_new (annotation);
  RindPhotoSummary summary = rind_photo_summary_from (of_labels);

  set_summary (rind_folder_lookup (self, name), &summary, self);
}

void
rind_folder_set_scores (RindFolder *self, RindFolderItem *item, GArray *scores)
{
  if (!begin_change (self, item))
    return;
  rind_folder_item_set_scores (item, scores, self->min_score);
  end_change (self, item);
}

void
rind_folder_set_min_score (RindFolder *self, double min_score)
{
  if (self->min_score == min_score)
    return;
  self->min_score = min_score;
  for (guint i = 0, n_items = get_n_items (G_LIST_MODEL (self)); i < n_items; i++)
    {
      RindFolderItem *item = rind_item_list_peek (&self->items, i);

      if (rind_folder_item_get_scores (item) != NULL)
        rind_folder_set_scores (self, item, rind_folder_item_get_scores (item));
    }
}

void
rind_folder_set_unreadable (RindFolder *self, const char *name, const GError *error)
{
  RindFolderItem *item = rind_folder_lookup (self, name);

  if (!begin_change (self, item))
    return;
  rind_folder_item_set_photo_problem (item, error != NULL ? error->message : NULL);
  end_change (self, item);
}

/* Scanning */

static void
on_items_changed (RindFolder *self, guint position, guint n_removed, guint n_added)
{
  for (guint i = 0; i < n_added; i++)
    rind_summary_reader_add (self->reader, rind_item_list_peek (&self->items, position + i), FALSE);
  report_progress_soon (self);
  g_list_model_items_changed (G_LIST_MODEL (self), position, n_removed, n_added);
}

static void
on_photos_found (const char *const *names, guint n_names, gpointer user_data)
{
  g_autoptr (RindFolder) self = g_object_ref (user_data);

  rind_item_list_merge (&self->items, self->path, names, n_names);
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

  rind_item_list_end_merge (&self->items, error == NULL);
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

  self->rescan_source = 0;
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

  for (guint position = rind_item_list_bisect (&self->items, stem),
             end = rind_item_list_bisect (&self->items, past_last);
       position < end; position++)
    {
      const char *photo = rind_folder_item_get_name (rind_item_list_peek (&self->items, position));

      if (g_str_equal (photo, stem)
          || (g_str_has_prefix (photo, stem) && strrchr (photo, '.') == photo + strlen (stem)))
        reread_labels (self, rind_item_list_peek (&self->items, position), TRUE);
    }
}

static void
reread_label_folder (RindFolder *self, const char *subfolder)
{
  for (guint position = rind_item_list_bisect (&self->items, subfolder); position < get_n_items (G_LIST_MODEL (self));
       position++)
    {
      if (!g_str_has_prefix (rind_folder_item_get_name (rind_item_list_peek (&self->items, position)), subfolder))
        break;
      reread_labels (self, rind_item_list_peek (&self->items, position), FALSE);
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
  RindFolderItem *item = rind_folder_lookup (self, name);

  if (item != NULL && change == RIND_CHANGE_WRITTEN)
    {
      rind_folder_set_scores (self, item, NULL);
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
      RindPhotoState state = rind_folder_item_get_summary (rind_item_list_peek (&self->items, other))->state;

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
  return self->items.state_counts[state];
}

GPtrArray *
rind_folder_dup_labels (RindFolder *self)
{
  g_autoptr (GList) sorted =
      g_list_sort (g_hash_table_get_keys (self->items.label_counts), (GCompareFunc) g_utf8_collate);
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
  self->reader = rind_summary_reader_new (self->label_folder, set_summary, self);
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
  rind_item_list_clear (&self->items);
  g_free (self->label_folder);
  g_free (self->path);
  G_OBJECT_CLASS (rind_folder_parent_class)->finalize (object);
}

static void
rind_folder_class_init (RindFolderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = rind_folder_finalize;
  signals[LISTED] = rind_signal_new (klass, "listed", G_TYPE_ERROR);
  signals[PROGRESS] = rind_signal_new (klass, "progress", G_TYPE_NONE);
  signals[PHOTO_CHANGED] = rind_signal_new (klass, "photo-changed", RIND_TYPE_FOLDER_ITEM);
  signals[LABELS_CHANGED] = rind_signal_new (klass, "labels-changed", RIND_TYPE_FOLDER_ITEM);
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
  rind_item_list_init (&self->items);
  self->cancellable = g_cancellable_new ();
  g_signal_connect_swapped (self->items.store, "items-changed", G_CALLBACK (on_items_changed), self);
}
