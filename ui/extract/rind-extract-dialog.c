/* Two jobs share the dialog: a survey, which pairs and reads the masks for the preview, and the extraction. */
#include "ui/extract/rind-extract-dialog.h"

#include <glib/gi18n.h>

#include "io/masks/rind-mask-pairs.h"
#include "io/masks/rind-masks.h"
#include "ui/extract/rind-stage-view.h"
#include "ui/jobs/rind-folder-field.h"
#include "ui/jobs/rind-job-view.h"

#define RIND_TYPE_EXTRACT_DIALOG (rind_extract_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RindExtractDialog, rind_extract_dialog, RIND, EXTRACT_DIALOG, AdwWindow)

struct _RindExtractDialog
{
  AdwWindow parent_instance;

  RindStageView *stage_view;
  RindFolderField *masks_field, *photos_field;
  GtkEditable *label_row;
  GtkSingleSelection *selection;
  GtkToggleButton *exact_button, *tolerance_button;
  GtkSpinButton *tolerance_spin;
  GtkSwitch *replace_switch;
  RindJobView *job_view;

  char *open_dir, *labels_dir; /* the parent's */
  RindDataset *masks;          /* from the latest survey, or NULL */
  gboolean is_surveying, needs_survey;
};

G_DEFINE_FINAL_TYPE (RindExtractDialog, rind_extract_dialog, ADW_TYPE_WINDOW)

/* What either job is given, and what it finds. */
typedef struct
{
  char *masks_dir, *images_dir, *labels_dir, *label;
  RindExtractOptions options;
  RindDataset *masks;
  GStrv rows; /* markup for each of its photos */
  RindExtractResult result;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->masks_dir);
  g_free (job->images_dir);
  g_free (job->labels_dir);
  g_free (job->label);
  g_clear_pointer (&job->masks, rind_dataset_free);
  g_strfreev (job->rows);
  g_free (job);
}

static RindOutlineStyle
get_style (RindExtractDialog *self)
{
  return (RindOutlineStyle){
    .kind = gtk_toggle_button_get_active (self->exact_button)       ? RIND_OUTLINE_EXACT
            : gtk_toggle_button_get_active (self->tolerance_button) ? RIND_OUTLINE_TOLERANCE
                                                                    : RIND_OUTLINE_VERTICES,
    .tolerance = gtk_spin_button_get_value (self->tolerance_spin),
  };
}

static gboolean
is_open_in_parent (RindExtractDialog *self, const char *images_dir)
{
  if (self->open_dir == NULL || images_dir == NULL)
    return FALSE;

  g_autoptr (GFile) open = g_file_new_for_path (self->open_dir), chosen = g_file_new_for_path (images_dir);

  return g_file_equal (open, chosen);
}

static void
start (RindExtractDialog *self, RindJobFunc func, GAsyncReadyCallback callback)
{
  Job *job = g_new0 (Job, 1);

  job->masks_dir = g_strdup (rind_folder_field_get_path (self->masks_field));
  job->images_dir = g_strdup (rind_folder_field_get_path (self->photos_field));
  job->labels_dir = is_open_in_parent (self, job->images_dir) ? g_strdup (self->labels_dir) : NULL;
  job->label = g_strstrip (g_strdup (gtk_editable_get_text (self->label_row)));
  job->options = (RindExtractOptions){
    .reading = { .images_dir = job->images_dir, .label = *job->label != '\0' ? job->label : NULL },
    .style = get_style (self),
    .labels_dir = job->labels_dir,
    .replaces = gtk_switch_get_active (self->replace_switch),
  };
  rind_job_view_run_async (self->job_view, func, job, job_free, callback, NULL);
}

/* NULL once it has been closed. */
static RindExtractDialog *
get_dialog (GObject *job_view)
{
  return RIND_EXTRACT_DIALOG (gtk_widget_get_root (GTK_WIDGET (job_view)));
}

static void
update_actions (RindExtractDialog *self)
{
  gboolean is_running = rind_job_view_get_running (self->job_view);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "dialog.extract", self->masks != NULL && !is_running);
  gtk_widget_set_sensitive (GTK_WIDGET (self->masks_field), !is_running || self->is_surveying);
  gtk_widget_set_sensitive (GTK_WIDGET (self->photos_field), !is_running || self->is_surveying);
}

static void
update_preview (RindExtractDialog *self)
{
  guint selected = gtk_single_selection_get_selected (self->selection);
  gboolean has_photo = self->masks != NULL && selected < self->masks->annotations->len;

  rind_stage_view_show (self->stage_view, has_photo ? self->masks->annotations->pdata[selected] : NULL,
                        get_style (self));
}

/* Takes MASKS. Both may be NULL. */
static void
set_masks (RindExtractDialog *self, RindDataset *masks, GStrv rows)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new ((const char *const *) rows);

  g_clear_pointer (&self->masks, rind_dataset_free);
  self->masks = masks;
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (list));
  update_preview (self);
  update_actions (self);
}

static char *
describe_pair (const RindMaskPair *pair, guint n_fruit)
{
  guint n_files = pair->mask_paths->len;
  g_autofree char *photo = g_filename_display_name (pair->name);
  g_autofree char *masks = n_files > 1 ? g_strdup_printf (ngettext ("%u file", "%u files", n_files), n_files)
                                       : g_filename_display_basename (pair->mask_paths->pdata[0]);
  g_autofree char *fruit = g_strdup_printf (ngettext ("%u fruit", "%u fruit", n_fruit), n_fruit);

  return g_markup_printf_escaped ("%s\n<span size='small' alpha='60%%'>%s · %s</span>", photo, masks, fruit);
}

static gboolean
run_survey (gpointer data, RindReport *report, GError **error)
{
  Job *job = data;
  g_autoptr (GPtrArray) pairs = rind_masks_pair (job->masks_dir, job->images_dir, report, error);

  if (pairs == NULL || (job->masks = rind_masks_read_pairs (pairs, NULL, report, error)) == NULL)
    return FALSE;

  /* The photos are those of the pairs that could be read, in their order. */
  job->rows = g_new0 (char *, job->masks->annotations->len + 1);
  for (guint i = 0, photo = 0; photo < job->masks->annotations->len; i++)
    {
      const RindAnnotation *annotation = job->masks->annotations->pdata[photo];

      if (g_str_equal (((RindMaskPair *) pairs->pdata[i])->name, annotation->name))
        job->rows[photo++] = describe_pair (pairs->pdata[i], annotation->shapes->len);
    }
  return TRUE;
}

/* Names the folder in which the survey found the photos by itself. */
static void
show_photos_folder (RindExtractDialog *self, const RindAnnotation *annotation)
{
  if (rind_folder_field_get_path (self->photos_field) != NULL || annotation->photo_path == NULL)
    return;

  g_autofree char *folder =
      g_strndup (annotation->photo_path, strlen (annotation->photo_path) - strlen (annotation->name) - 1);

  rind_folder_field_set_path (self->photos_field, folder);
}

static void survey (RindExtractDialog *self);

static void
on_surveyed (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RindExtractDialog *self = get_dialog (source);
  Job *job = rind_job_view_run_finish (RIND_JOB_VIEW (source), result, NULL);

  if (self == NULL)
    return;
  self->is_surveying = FALSE;
  if (self->needs_survey)
    survey (self);
  else if (job != NULL)
    {
      guint n_photos = job->masks->annotations->len;
      g_autofree char *summary =
          g_strdup_printf (ngettext ("Found masks for %u photo", "Found masks for %u photos", n_photos), n_photos);

      show_photos_folder (self, job->masks->annotations->pdata[0]);
      set_masks (self, g_steal_pointer (&job->masks), job->rows);
      rind_job_view_set_summary (self->job_view, summary);
    }
}

/* A survey of other folders that is still running is stopped first. */
static void
survey (RindExtractDialog *self)
{
  set_masks (self, NULL, NULL);
  self->needs_survey = rind_job_view_get_running (self->job_view);
  if (self->needs_survey)
    rind_job_view_cancel (self->job_view);
  else if (rind_folder_field_get_path (self->masks_field) != NULL)
    {
      self->is_surveying = TRUE;
      start (self, run_survey, on_surveyed);
    }
}

static gboolean
run_extraction (gpointer data, RindReport *report, GError **error)
{
  Job *job = data;

  return rind_extract (job->masks_dir, &job->options, &job->result, report, error);
}

static void
on_extracted (GObject *source, GAsyncResult *result, gpointer user_data)
{
  RindExtractDialog *self = get_dialog (source);
  const Job *job = rind_job_view_run_finish (RIND_JOB_VIEW (source), result, NULL);

  if (self == NULL || job == NULL)
    return;

  g_autofree char *summary = rind_extract_result_describe (&job->result);

  rind_job_view_set_summary (self->job_view, summary);
  if (job->images_dir != NULL && !is_open_in_parent (self, job->images_dir))
    {
      g_autoptr (GFile) folder = g_file_new_for_path (job->images_dir);

      g_application_open (g_application_get_default (), &folder, 1, "");
    }
}

static void
activate_extract (GtkWidget *widget, const char *action, GVariant *parameter)
{
  start (RIND_EXTRACT_DIALOG (widget), run_extraction, on_extracted);
}

static void
rind_extract_dialog_dispose (GObject *object)
{
  RindExtractDialog *self = RIND_EXTRACT_DIALOG (object);

  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data (self->selection, self);
  g_clear_pointer (&self->masks, rind_dataset_free);
  g_clear_pointer (&self->open_dir, g_free);
  g_clear_pointer (&self->labels_dir, g_free);
  gtk_widget_dispose_template (GTK_WIDGET (self), RIND_TYPE_EXTRACT_DIALOG);
  G_OBJECT_CLASS (rind_extract_dialog_parent_class)->dispose (object);
}

static void
rind_extract_dialog_class_init (RindExtractDialogClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = rind_extract_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "dialog.extract", NULL, activate_extract);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (RIND_TYPE_FOLDER_FIELD);
  g_type_ensure (RIND_TYPE_JOB_VIEW);
  g_type_ensure (RIND_TYPE_STAGE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/rind/Rind/extract/rind-extract-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, stage_view);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, masks_field);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, photos_field);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, label_row);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, selection);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, exact_button);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, tolerance_button);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, tolerance_spin);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, replace_switch);
  gtk_widget_class_bind_template_child (widget_class, RindExtractDialog, job_view);
  gtk_widget_class_bind_template_callback (widget_class, survey);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  gtk_widget_class_bind_template_callback (widget_class, update_preview);
}

static void
rind_extract_dialog_init (RindExtractDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_editable_set_text (self->label_row, RIND_MASKS_DEFAULT_LABEL);
  gtk_spin_button_set_value (self->tolerance_spin, RIND_DEFAULT_TOLERANCE);
}

/* A folder "masks" among the photos or beside their folder, or NULL. */
static char *
guess_masks_dir (const char *images_dir)
{
  g_autofree char *root = g_canonicalize_filename (images_dir, NULL);

  for (const char *const *way = (const char *const[]){ "masks", "../masks", NULL }; *way != NULL; way++)
    {
      g_autofree char *folder = g_canonicalize_filename (*way, root);

      if (g_file_test (folder, G_FILE_TEST_IS_DIR))
        return g_steal_pointer (&folder);
    }
  return NULL;
}

void
rind_extract_dialog_present (GtkWindow *parent, const char *images_dir, const char *labels_dir)
{
  RindExtractDialog *self = g_object_new (RIND_TYPE_EXTRACT_DIALOG, "transient-for", parent, NULL);
  g_autofree char *masks_dir = images_dir != NULL ? guess_masks_dir (images_dir) : NULL;

  self->open_dir = g_strdup (images_dir);
  self->labels_dir = g_strdup (labels_dir);
  rind_folder_field_set_path (self->photos_field, images_dir);
  rind_folder_field_set_path (self->masks_field, masks_dir);
  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->masks_field));
  survey (self);
}
