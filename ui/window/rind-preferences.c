/* The preferences window, whose controls are the settings' own actions. */
#include "ui/window/rind-preferences.h"

#include "ui/window/rind-settings.h"

static void
on_clear_recent (GSimpleAction *action, GVariant *parameter, gpointer user_data)
{
  g_settings_reset (rind_settings_get (), "recent-folders");
}

void
rind_preferences_present (GtkWindow *parent)
{
  static const GActionEntry clear_recent = { .name = "clear-recent", .activate = on_clear_recent };
  static const char *const keys[] = { "color-scheme", "device" };
  g_autoptr (GtkBuilder) builder = gtk_builder_new_from_resource ("/org/rind/Rind/rind-preferences.ui");
  g_autoptr (GSimpleActionGroup) actions = g_simple_action_group_new ();
  GtkWindow *window = GTK_WINDOW (gtk_builder_get_object (builder, "preferences"));

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autoptr (GAction) action = g_settings_create_action (rind_settings_get (), keys[i]);

      g_action_map_add_action (G_ACTION_MAP (actions), action);
    }
  g_action_map_add_action_entries (G_ACTION_MAP (actions), &clear_recent, 1, NULL);
  gtk_widget_insert_action_group (GTK_WIDGET (window), "settings", G_ACTION_GROUP (actions));
  gtk_window_set_transient_for (window, parent);
  gtk_window_present (window);
}
