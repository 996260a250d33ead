/* Opens a folder, moves through it, and passes news between its parts. */
#include "app/document/rind-workspace.h"

#include <glib/gi18n.h>

#include "app/document/rind-folder-memory.h"
#include "app/document/rind-journal.h"
#include "app/rind-signal.h"

#define NOWHERE G_MAXUINT

struct _RindWorkspace
{
  GObject parent_instance;
  RindFolder *folder;
  RindProposer *proposer;
  RindLabelList *labels;
  RindFolderMemory *memory;
  RindShelf *shelf;
  RindSupply *supply;
  RindDocument *document; /* as last announced */

  GTask *opening;    /* until the first photo is known */
  char *first_photo; /* that is looked for meanwhile, or NULL */
  char *first_message;
};

G_DEFINE_FINAL_TYPE (RindWorkspace, rind_workspace, G_TYPE_OBJECT)

enum
{
  POSITION_CHANGED,
  DOCUMENT_CHANGED,
  STATE_CHANGED,
  MESSAGE,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

static void
announce_state (RindWorkspace *self)
{
  g_signal_emit (self, signals[STATE_CHANGED], 0);
}

static void
tell (RindWorkspace *self, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  g_signal_emit (self, signals[MESSAGE], 0, valid);
}

/* Moving */

static const char *
get_photo_path (RindWorkspace *self)
{
  return rind_shelf_get_wanted (self->shelf)[0];
}

/* NULL past the end. */
static const char *
get_path_at (RindWorkspace *self, guint position)
{
  g_autoptr (RindFolderItem) item = g_list_model_get_item (G_LIST_MODEL (self->folder), position);

  return item != NULL ? rind_folder_item_get_path (item) : NULL;
}

guint
rind_workspace_get_position (RindWorkspace *self)
{
  guint position;

  return get_photo_path (self) != NULL && rind_folder_find (self->folder, get_photo_path (self), &position) ? position
                                                                                                            : NOWHERE;
}

static guint
find_work (RindWorkspace *self, guint position)
{
  guint found;

  return position != NOWHERE && rind_folder_find_work (self->folder, position, &found) ? found : NOWHERE;
}

/* Wants the photo at POSITION, and those to which Enter and the arrow keys lead from there. */
static void
want_around (RindWorkspace *self, guint position)
{
  guint work = find_work (self, position);
  guint positions[] = { position, work, position + 1, position - 1, find_work (self, work) };
  const char *paths[G_N_ELEMENTS (positions) + 1] = { NULL };

  for (guint i = 0, n_paths = 0; position != NOWHERE && i < G_N_ELEMENTS (positions); i++)
    {
      const char *path = get_path_at (self, positions[i]);

      if (path != NULL && !g_strv_contains (paths, path))
        paths[n_paths++] = path;
    }
  rind_shelf_want (self->shelf, paths);
}

static void
announce_document (RindWorkspace *self)
{
  g_autoptr (RindDocument) former = g_steal_pointer (&self->document); /* whoever shows it gets to let go first */

  g_set_object (&self->document, rind_shelf_get_document (self->shelf, get_photo_path (self)));
  g_signal_emit (self, signals[DOCUMENT_CHANGED], 0);
}

static void
move (RindWorkspace *self, guint position)
{
  RindSaver *saver = rind_shelf_get_saver (self->shelf, get_photo_path (self));

  if (saver != NULL)
    {
      rind_document_cancel_preview (rind_saver_get_document (saver));
      rind_saver_save (saver);
    }
  want_around (self, position);
  rind_supply_update (self->supply);
  if (position != NOWHERE)
    rind_folder_memory_set_photo (self->memory, get_photo_path (self));
  if ((saver = rind_shelf_get_saver (self->shelf, get_photo_path (self))) != NULL)
    rind_saver_look (saver); /* a network drive does not report changes */
  g_signal_emit (self, signals[POSITION_CHANGED], 0);
  announce_document (self);
}

void
rind_workspace_go_to (RindWorkspace *self, guint position)
{
  if (get_path_at (self, position) != NULL && position != rind_workspace_get_position (self))
    move (self, position);
}

RindDocument *
rind_workspace_get_document (RindWorkspace *self)
{
  return rind_shelf_get_document (self->shelf, get_photo_path (self));
}

const GError *
rind_workspace_get_error (RindWorkspace *self)
{
  return rind_shelf_get_error (self->shelf, get_photo_path (self));
}

/* Checking */

static gboolean
check_labels (RindWorkspace *self, RindDocument *document, GError **error)
{
  const GPtrArray *shapes = rind_document_get_committed (document)->shapes;
  const char *const *names = rind_label_list_get_names (self->labels);
  g_autoptr (GArray) at_fault = g_array_new (FALSE, FALSE, sizeof (guint32));
  const char *label = NULL;

  /* The list has learnt every label that a person chose, so any other is a model's. */
  for (guint i = 0; names[0] != NULL && i < shapes->len; i++)
    {
      const RindShape *shape = shapes->pdata[i];

      if (label == NULL ? !rind_label_list_contains (self->labels, shape->label) : shape->label == label)
        {
          label = shape->label;
          g_array_append_val (at_fault, shape->id);
        }
    }
  if (label == NULL)
    return TRUE;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
               ngettext ("%u shape is still labelled “%s”. Give it one of this folder’s labels, such as “%s”, or add "
                         "its label to them.",
                         "%u shapes are still labelled “%s”. Give them one of this folder’s labels, such as “%s”, or "
                         "add their label to them.",
                         at_fault->len),
               at_fault->len, label, names[0]);
  rind_document_select (document, (guint32 *) at_fault->data, at_fault->len);
  return FALSE;
}

gboolean
rind_workspace_check (RindWorkspace *self, GError **error)
{
  RindSaver *saver = rind_shelf_get_saver (self->shelf, get_photo_path (self));
  const char *reason = NULL;

  if (rind_workspace_get_error (self) != NULL)
    reason = rind_workspace_get_error (self)->message;
  else if (saver == NULL)
    reason = _("No photo is open yet");
  else if (rind_saver_get_state (saver) == RIND_SAVE_STATE_UNREADABLE)
    reason = rind_saver_get_message (saver);
  else if (rind_workspace_is_proposing (self))
    reason = _("The model is still looking at this photo");
  if (reason != NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_BUSY, reason);
      return FALSE;
    }

  if (!check_labels (self, rind_saver_get_document (saver), error))
    return FALSE;
  rind_document_set_checked (rind_saver_get_document (saver), TRUE);
  return TRUE;
}

gboolean
rind_workspace_accept (RindWorkspace *self, GError **error)
{
  if (!rind_workspace_check (self, error))
    return FALSE;
  rind_workspace_go_to (self, find_work (self, rind_workspace_get_position (self)));
  return TRUE;
}

/* News from the parts */

static void
on_edited (RindWorkspace *self, RindDocument *document)
{
  const RindAnnotation *annotation = rind_document_get_committed (document);

  rind_label_list_learn (self->labels, annotation);
  rind_folder_set_annotation (self->folder, annotation->name, annotation);
}

static void
on_loaded (RindWorkspace *self, const char *photo_path)
{
  RindSaver *saver = rind_shelf_get_saver (self->shelf, photo_path);

  if (saver == NULL)
    rind_folder_set_unreadable (self->folder, photo_path, rind_shelf_get_error (self->shelf, photo_path));
  else if (rind_saver_has_unsaved_work (saver))
    {
      const RindAnnotation *annotation = rind_document_get_committed (rind_saver_get_document (saver));
      g_autofree char *text = g_strdup_printf (_("Recovered unsaved edits of “%s”"), annotation->name);

      on_edited (self, rind_saver_get_document (saver));
      tell (self, text);
    }
  else
    rind_label_list_learn (self->labels, rind_document_get_committed (rind_saver_get_document (saver)));

  rind_supply_update (self->supply);
  if (g_strcmp0 (photo_path, get_photo_path (self)) != 0)
    return;
  announce_document (self);
}

static void
on_followed (RindWorkspace *self, RindDocument *document)
{
  if (document == rind_workspace_get_document (self))
    tell (self, _("This photo’s labels were changed elsewhere. Undo brings back what you had."));
}

static void
on_labels_changed (RindWorkspace *self, RindFolderItem *item)
{
  RindSaver *saver = rind_shelf_get_saver (self->shelf, rind_folder_item_get_path (item));

  if (saver != NULL)
    rind_saver_look (saver);
}

static void
on_photo_changed (RindWorkspace *self, RindFolderItem *item)
{
  rind_shelf_reload (self->shelf, rind_folder_item_get_path (item));
  if (self->document != rind_workspace_get_document (self))
    announce_document (self);
}

/* Only checked photos count: on the others a label may be a model's. */
static void
learn_labels_of_folder (RindWorkspace *self)
{
  g_autoptr (GPtrArray) in_use = rind_folder_dup_labels (self->folder);
  g_autoptr (GHashTable) unconfirmed = g_hash_table_new (NULL, NULL);
  guint n_photos = g_list_model_get_n_items (G_LIST_MODEL (self->folder));

  for (guint i = 0; i < in_use->len; i++)
    if (!rind_label_list_contains (self->labels, in_use->pdata[i]))
      g_hash_table_add (unconfirmed, in_use->pdata[i]);

  for (guint i = 0; i < n_photos && g_hash_table_size (unconfirmed) > 0; i++)
    {
      g_autoptr (RindFolderItem) item = g_list_model_get_item (G_LIST_MODEL (self->folder), i);
      const RindPhotoSummary *summary = rind_folder_item_get_summary (item);

      for (guint k = 0; summary->state == RIND_PHOTO_DONE && summary->labels[k] != NULL; k++)
        g_hash_table_remove (unconfirmed, summary->labels[k]);
    }

  for (guint i = 0; i < in_use->len; i++)
    if (!g_hash_table_contains (unconfirmed, in_use->pdata[i]))
      rind_label_list_add (self->labels, in_use->pdata[i]);
}

/* The summaries tell better which photo Enter leads to. */
static void
on_progress (RindWorkspace *self)
{
  learn_labels_of_folder (self);
  if (self->opening != NULL)
    return;
  want_around (self, rind_workspace_get_position (self));
  rind_supply_update (self->supply);
}

/* Opening */

static void
finish_opening (RindWorkspace *self, const GError *error)
{
  g_autoptr (GTask) task = g_steal_pointer (&self->opening);
  guint position = 0;

  if (error != NULL)
    {
      g_task_return_error (task, g_error_copy (error));
      g_object_unref (self);
      return;
    }
  if (self->first_photo != NULL)
    rind_folder_find (self->folder, self->first_photo, &position);
  rind_workspace_go_to (self, position);
  g_object_ref (self);
  g_task_return_pointer (task, self, g_object_unref);
  if (self->first_message != NULL)
    tell (self, self->first_message);
  g_object_unref (self);
}

static void
on_listed (RindWorkspace *self, const GError *error)
{
  if (self->opening != NULL)
    finish_opening (self, error);
}

static void
on_items_changed (RindWorkspace *self, guint position)
{
  guint n_photos = g_list_model_get_n_items (G_LIST_MODEL (self->folder));

  if (self->opening != NULL)
    {
      if (self->first_photo == NULL || rind_folder_find (self->folder, self->first_photo, &position))
        finish_opening (self, NULL);
    }
  else if (rind_workspace_get_position (self) == NOWHERE)
    move (self, n_photos > 0 ? MIN (position, n_photos - 1) : NOWHERE);
}

/* What opening reads off the main thread. */
typedef struct
{
  char *path, *output_dir;
  GStrv labels;
  RindProposer *proposer;
  RindLabelSource *source;
  GPtrArray *unsaved; /* photo paths */
  char *first_failure;
  guint n_failures;
} Opening;

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  g_free (opening->path);
  g_free (opening->output_dir);
  g_strfreev (opening->labels);
  g_object_unref (opening->proposer);
  g_clear_pointer (&opening->source, rind_label_source_unref);
  g_clear_pointer (&opening->unsaved, g_ptr_array_unref);
  g_free (opening->first_failure);
  g_free (opening);
}

static void
on_import_message (RindSeverity severity, const char *text, gpointer user_data)
{
  Opening *opening = user_data;

  if (severity == RIND_SEVERITY_FAILURE && opening->n_failures++ == 0)
    opening->first_failure = g_strdup (text);
}

static void
open_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Opening *opening = data;
  g_autoptr (RindReport) report = rind_report_new (&(RindListener){ .message = on_import_message }, opening);
  GError *error = NULL;

  opening->unsaved = rind_journal_list_unsaved ();
  if ((opening->source = rind_label_source_open (opening->path, opening->output_dir, report, &error)) == NULL)
    g_task_return_error (task, error);
  else
    g_task_return_boolean (task, TRUE);
}

static void
listen (RindWorkspace *self, gpointer part, const char *signal, GCallback callback)
{
  g_signal_connect_object (part, signal, callback, self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static RindWorkspace *
assemble (const RindLabelSource *source, RindProposer *proposer)
{
  RindWorkspace *self = g_object_new (RIND_TYPE_WORKSPACE, NULL);

  self->folder = rind_folder_new (source->folder, source->label_folder);
  if (source->import != NULL)
    rind_folder_set_import (self->folder, source->import);
  self->proposer = g_object_ref (proposer);
  self->labels = rind_label_list_new ();
  self->memory = rind_folder_memory_new (source->folder, self->labels);
  self->shelf = rind_shelf_new (source);
  self->supply = rind_supply_new (self->shelf, proposer, self->labels, self->folder);

  listen (self, self->folder, "listed", G_CALLBACK (on_listed));
  listen (self, self->folder, "items-changed", G_CALLBACK (on_items_changed));
  listen (self, self->folder, "progress", G_CALLBACK (on_progress));
  listen (self, self->folder, "labels-changed", G_CALLBACK (on_labels_changed));
  listen (self, self->folder, "photo-changed", G_CALLBACK (on_photo_changed));
  listen (self, self->shelf, "loaded", G_CALLBACK (on_loaded));
  listen (self, self->shelf, "edited", G_CALLBACK (on_edited));
  listen (self, self->shelf, "followed", G_CALLBACK (on_followed));
  listen (self, self->shelf, "state-changed", G_CALLBACK (announce_state));
  listen (self, self->supply, "state-changed", G_CALLBACK (announce_state));
  listen (self, self->supply, "message", G_CALLBACK (tell));
  return self;
}

static void
on_source_opened (GObject *object, GAsyncResult *result, gpointer user_data)
{
  g_autoptr (GTask) task = user_data;
  const Opening *opening = g_task_get_task_data (task);
  const RindLabelSource *source = opening->source;
  GError *error = NULL;
  RindWorkspace *self;

  if (!g_task_propagate_boolean (G_TASK (result), &error))
    {
      g_task_return_error (task, error);
      return;
    }

  self = assemble (source, opening->proposer); /* finish_opening hands it over */
  self->opening = g_steal_pointer (&task);
  self->first_photo =
      source->named_photo != NULL ? g_strdup (source->named_photo) : rind_folder_memory_dup_photo (self->memory);
  if (opening->n_failures > 0)
    self->first_message =
        g_strdup_printf (ngettext ("The labels of %u photo were refused: %s",
                                   "The labels of %u photos were refused. The first: %s", opening->n_failures),
                         opening->n_failures, opening->first_failure);
  if (opening->labels != NULL)
    rind_label_list_declare (self->labels, (const char *const *) opening->labels);
  for (guint i = 0; i < opening->unsaved->len; i++)
    if (rind_label_source_get_name (source, opening->unsaved->pdata[i]) != NULL)
      rind_shelf_load (self->shelf, opening->unsaved->pdata[i]);
}

void
rind_workspace_open_async (const char *path, const RindWorkspaceOptions *options, RindProposer *proposer,
                           GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data)
{
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  g_autoptr (GTask) reading = g_task_new (NULL, cancellable, on_source_opened, task);
  Opening *opening = g_new0 (Opening, 1);

  opening->path = g_strdup (path);
  opening->output_dir = options != NULL ? g_strdup (options->output_dir) : NULL;
  opening->labels = options != NULL ? g_strdupv ((GStrv) options->labels) : NULL;
  opening->proposer = g_object_ref (proposer);
  g_task_set_task_data (task, opening, free_opening);
  g_task_set_task_data (reading, opening, NULL);
  g_task_run_in_thread (reading, open_in_thread);
}

RindWorkspace *
rind_workspace_open_finish (GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* The parts */

gboolean
rind_workspace_flush (RindWorkspace *self, GError **error)
{
  rind_folder_memory_flush (self->memory);
  return rind_shelf_flush (self->shelf, error);
}

RindFolder *
rind_workspace_get_folder (RindWorkspace *self)
{
  return self->folder;
}

RindProposer *
rind_workspace_get_proposer (RindWorkspace *self)
{
  return self->proposer;
}

RindLabelList *
rind_workspace_get_labels (RindWorkspace *self)
{
  return self->labels;
}

RindShelf *
rind_workspace_get_shelf (RindWorkspace *self)
{
  return self->shelf;
}

RindSupply *
rind_workspace_get_supply (RindWorkspace *self)
{
  return self->supply;
}

double
rind_workspace_get_threshold (RindWorkspace *self)
{
  return rind_supply_get_threshold (self->supply);
}

void
rind_workspace_set_threshold (RindWorkspace *self, double min_score)
{
  rind_supply_set_threshold (self->supply, min_score);
}

gboolean
rind_workspace_get_shows_proposals (RindWorkspace *self)
{
  return rind_supply_get_shows_proposals (self->supply);
}

void
rind_workspace_set_shows_proposals (RindWorkspace *self, gboolean shows_proposals)
{
  rind_supply_set_shows_proposals (self->supply, shows_proposals);
}

gboolean
rind_workspace_is_proposing (RindWorkspace *self)
{
  return rind_supply_is_proposing (self->supply);
}

void
rind_workspace_renew_proposals (RindWorkspace *self)
{
  rind_supply_renew (self->supply);
}

RindSaver *
rind_workspace_get_trouble (RindWorkspace *self)
{
  return rind_shelf_get_trouble (self->shelf);
}

gboolean
rind_workspace_is_saving (RindWorkspace *self)
{
  return rind_shelf_is_saving (self->shelf);
}

static void
rind_workspace_finalize (GObject *object)
{
  RindWorkspace *self = RIND_WORKSPACE (object);

  rind_shelf_flush (self->shelf, NULL); /* a photo that is loading keeps the shelf for a while */
  rind_folder_memory_free (self->memory);
  g_clear_object (&self->document);
  g_object_unref (self->supply);
  g_object_unref (self->shelf);
  g_object_unref (self->labels);
  g_object_unref (self->proposer);
  g_object_unref (self->folder);
  g_free (self->first_photo);
  g_free (self->first_message);
  G_OBJECT_CLASS (rind_workspace_parent_class)->finalize (object);
}

static void
rind_workspace_class_init (RindWorkspaceClass *class)
{
  G_OBJECT_CLASS (class)->finalize = rind_workspace_finalize;
  signals[POSITION_CHANGED] = rind_signal_new (class, "position-changed", G_TYPE_NONE);
  signals[DOCUMENT_CHANGED] = rind_signal_new (class, "document-changed", G_TYPE_NONE);
  signals[STATE_CHANGED] = rind_signal_new (class, "state-changed", G_TYPE_NONE);
  signals[MESSAGE] = rind_signal_new (class, "message", G_TYPE_STRING);
}

static void
rind_workspace_init (RindWorkspace *self)
{
}
