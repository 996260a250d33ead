/* Owns the dialog, which is made when it is first wanted and outlasts any one folder. */
#include "ui/train/rind-train-button.h"

#include "app/rind-signal.h"
#include "ui/train/rind-train-dialog.h"
#include "ui/window/rind-widgets.h"

struct _RindTrainButton
{
  AdwBin parent_instance;
  GtkStack *faces;
  GtkWidget *busy_face;
  GtkProgressBar *bar;

  RindOpener *opener;
  RindTrainDialog *dialog; /* or NULL */
};

G_DEFINE_FINAL_TYPE (RindTrainButton, rind_train_button, ADW_TYPE_BIN)

static guint abandoned_signal;

gboolean
rind_train_button_is_training (RindTrainButton *self)
{
  return self->dialog != NULL && rind_job_view_get_running (rind_train_dialog_get_job (self->dialog));
}

void
rind_train_button_abandon (RindTrainButton *self)
{
  rind_train_dialog_abandon (self->dialog);
}

static void
update (RindTrainButton *self)
{
  gboolean is_training = rind_train_button_is_training (self);

  gtk_stack_set_visible_child_name (self->faces, is_training ? "training" : "idle");
  rind_enable_action (self, "train", rind_opener_get_workspace (self->opener) != NULL);
  rind_enable_action (self, "stop-training", is_training);
}

static void
on_abandoned (RindTrainButton *self)
{
  g_signal_emit (self, abandoned_signal, 0);
}

static void
create_dialog (RindTrainButton *self)
{
  self->dialog = rind_train_dialog_new (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->opener);

  RindJobView *job = rind_train_dialog_get_job (self->dialog);

  rind_job_view_mirror (job, self->bar, self->busy_face);
  g_signal_connect_object (job, "notify::running", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->dialog, "abandoned", G_CALLBACK (on_abandoned), self, G_CONNECT_SWAPPED);
}

static void
on_train (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RindTrainButton *self = user_data;

  if (self->dialog == NULL)
    create_dialog (self);
  gtk_window_present (GTK_WINDOW (self->dialog));
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  rind_job_view_cancel (rind_train_dialog_get_job (RIND_TRAIN_BUTTON (self)->dialog));
}

void
rind_train_button_start (RindTrainButton *self, RindOpener *opener)
{
  static const GActionEntry actions[] = {
    { .name = "train", .activate = on_train },
    { .name = "stop-training", .activate = on_stop },
  };

  self->opener = opener;
  g_action_map_add_action_entries (rind_get_actions (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (opener, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
rind_train_button_dispose (GObject *object)
{
  RindTrainButton *self = RIND_TRAIN_BUTTON (object);

  if (self->dialog != NULL)
    gtk_window_destroy (GTK_WINDOW (g_steal_pointer (&self->dialog)));
  gtk_widget_dispose_template (GTK_WIDGET (self), RIND_TYPE_TRAIN_BUTTON);
  G_OBJECT_CLASS (rind_train_button_parent_class)->dispose (object);
}

static void
rind_train_button_class_init (RindTrainButtonClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = rind_train_button_dispose;
  abandoned_signal = rind_signal_new (class, "abandoned", G_TYPE_NONE);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/rind/Rind/train/rind-train-button.ui");
  gtk_widget_class_bind_template_child (widget_class, RindTrainButton, faces);
  gtk_widget_class_bind_template_child (widget_class, RindTrainButton, busy_face);
  gtk_widget_class_bind_template_child (widget_class, RindTrainButton, bar);
}

static void
rind_train_button_init (RindTrainButton *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
