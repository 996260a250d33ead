/* Shows the workspace's trouble with one button for each remedy that applies. */
#include "ui/window/rind-trouble-bar.h"

#include "ui/window/rind-widgets.h"

struct _RindTroubleBar
{
  GtkBox parent_instance;
  GtkLabel *message;
  RindWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE (RindTroubleBar, rind_trouble_bar, GTK_TYPE_BOX)

static void on_remedy (GSimpleAction *action, GVariant *parameter, gpointer user_data);

static const GActionEntry remedies[] = {
  [RIND_REMEDY_RETRY] = { .name = "retry", .activate = on_remedy },
  [RIND_REMEDY_KEEP_MINE] = { .name = "keep-mine", .activate = on_remedy },
  [RIND_REMEDY_TAKE_THEIRS] = { .name = "take-theirs", .activate = on_remedy },
  [RIND_REMEDY_KEEP_BOTH] = { .name = "keep-both", .activate = on_remedy },
};

static void
on_remedy (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  RindTroubleBar *self = user_data;

  for (RindRemedy remedy = 0; remedy < G_N_ELEMENTS (remedies); remedy++)
    if (g_str_equal (remedies[remedy].name, g_action_get_name (G_ACTION (action))))
      rind_saver_resolve (rind_workspace_get_trouble (self->workspace), remedy);
}

static void
update (RindTroubleBar *self)
{
  RindSaver *saver = rind_workspace_get_trouble (self->workspace);
  RindSaveState state = saver != NULL ? rind_saver_get_state (saver) : RIND_SAVE_STATE_SAVED;
  g_autofree char *message = g_utf8_make_valid (saver != NULL ? rind_saver_get_message (saver) : "", -1);

  if (saver != NULL && !g_str_equal (message, gtk_label_get_text (self->message)))
    rind_log (message);
  gtk_label_set_text (self->message, message);
  gtk_widget_set_visible (GTK_WIDGET (self), saver != NULL);

  rind_enable_action (self, "retry", state == RIND_SAVE_STATE_FAILED || state == RIND_SAVE_STATE_UNREADABLE);
  rind_enable_action (self, "keep-mine", state == RIND_SAVE_STATE_CONFLICT || state == RIND_SAVE_STATE_UNREADABLE);
  rind_enable_action (self, "take-theirs", state == RIND_SAVE_STATE_CONFLICT);
  rind_enable_action (self, "keep-both", state == RIND_SAVE_STATE_CONFLICT);
}

void
rind_trouble_bar_start (RindTroubleBar *self, RindWorkspace *workspace)
{
  self->workspace = g_object_ref (workspace);
  g_action_map_add_action_entries (rind_get_actions (self), remedies, G_N_ELEMENTS (remedies), self);
  g_signal_connect_object (workspace, "state-changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
}

static void
rind_trouble_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RIND_TYPE_TROUBLE_BAR);
  g_clear_object (&RIND_TROUBLE_BAR (object)->workspace);
  G_OBJECT_CLASS (rind_trouble_bar_parent_class)->dispose (object);
}

static void
rind_trouble_bar_class_init (RindTroubleBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = rind_trouble_bar_dispose;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/rind/Rind/rind-trouble-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, RindTroubleBar, message);
}

static void
rind_trouble_bar_init (RindTroubleBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
