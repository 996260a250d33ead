/* Small services for the window's parts. */
#include "ui/window/rind-widgets.h"

#include <stdio.h>

#include "ui/window/rind-settings.h"

#define TOAST_SECONDS 3
#define TOAST_APPEARING_MS 700
#define OFFER_SECONDS 30
#define CHARACTERS_READ_PER_SECOND 25

GActionMap *
rind_get_actions (gpointer widget)
{
  return G_ACTION_MAP (gtk_widget_get_root (widget));
}

static GSimpleAction *
get_action (gpointer widget, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (rind_get_actions (widget), name));
}

/* A part that has left the window may still hear of its folder for a moment, but the actions are no longer its own. */
void
rind_enable_action (gpointer widget, const char *name, gboolean is_enabled)
{
  if (rind_get_actions (widget) != NULL)
    g_simple_action_set_enabled (get_action (widget, name), is_enabled);
}

void
rind_set_action_state (gpointer widget, const char *name, GVariant *state)
{
  g_autoptr (GVariant) owned = g_variant_ref_sink (state);

  if (rind_get_actions (widget) != NULL)
    g_simple_action_set_state (get_action (widget, name), owned);
}

static void
on_adjusted (GtkAdjustment *adjustment, GAction *action)
{
  g_action_change_state (action, g_variant_new_double (gtk_adjustment_get_value (adjustment)));
}

static void
on_state_changed (GAction *action, GParamSpec *property, GtkAdjustment *adjustment)
{
  g_autoptr (GVariant) state = g_action_get_state (action);

  gtk_adjustment_set_value (adjustment, g_variant_get_double (state));
}

void
rind_bind_adjustment (gpointer widget, const char *name, GtkAdjustment *adjustment)
{
  GAction *action = G_ACTION (get_action (widget, name));

  on_state_changed (action, NULL, adjustment);
  g_signal_connect_object (action, "notify::state", G_CALLBACK (on_state_changed), adjustment, 0);
  g_signal_connect_object (adjustment, "value-changed", G_CALLBACK (on_adjusted), action, 0);
}

void
rind_log (const char *text)
{
  fprintf (stderr, "rind: %s\n", text);
}

/* A new toast replaces the one in view, but waits while that is still appearing: libadwaita 1.2 would free it in the
 * middle of its animation. */
static struct
{
  AdwToast *shown, *next;
  AdwToastOverlay *overlay;
  gboolean is_appearing;
} toasts;

static void
show_next_toast (gpointer unused)
{
  toasts.is_appearing = toasts.next != NULL && toasts.overlay != NULL;
  if (!toasts.is_appearing)
    return;
  if (toasts.shown != NULL)
    adw_toast_dismiss (toasts.shown);
  g_set_weak_pointer (&toasts.shown, toasts.next);
  adw_toast_overlay_add_toast (toasts.overlay, g_steal_pointer (&toasts.next));
  g_timeout_add_once (TOAST_APPEARING_MS, show_next_toast, NULL);
}

void
rind_offer (gpointer widget, const char *text, const char *button, const char *action, GVariant *target)
{
  GtkRoot *window = gtk_widget_get_root (widget);
  g_autoptr (AdwToastOverlay) overlay = NULL;
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  rind_log (text);
  if (window == NULL)
    return;

  /* A toast's own title is markup on one line, which would cut off the cause at the end of a long path. */
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", valid, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "max-width-chars", 70, "margin-top", 6, "margin-bottom", 6, NULL);
  guint timeout = button != NULL ? OFFER_SECONDS : TOAST_SECONDS + strlen (valid) / CHARACTERS_READ_PER_SECOND;
  AdwToast *toast = g_object_new (ADW_TYPE_TOAST, "custom-title", label, "timeout", timeout, "button-label", button,
                                  "action-name", action, "action-target", target, NULL);

  g_object_get (window, "content", &overlay, NULL);
  g_clear_object (&toasts.next);
  toasts.next = toast;
  g_set_weak_pointer (&toasts.overlay, overlay);
  if (!toasts.is_appearing)
    show_next_toast (NULL);
}

void
rind_tell (gpointer widget, const char *text)
{
  rind_offer (widget, text, NULL, NULL, NULL);
}

gboolean
rind_flush (gpointer widget, RindWorkspace *workspace)
{
  g_autoptr (GError) error = NULL;

  if (workspace == NULL || rind_workspace_flush (workspace, &error))
    return TRUE;
  rind_tell (widget, error->message);
  return FALSE;
}

void
rind_append_menu_item (GMenu *menu, const char *label, const char *action, GVariant *target)
{
  g_autoptr (GString) escaped = g_string_new (label);

  g_string_replace (escaped, "_", "__", 0);

  g_autoptr (GMenuItem) item = g_menu_item_new (escaped->str, NULL);

  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

static void
on_chooser_response (GtkFileChooser *chooser, int response, gpointer widget)
{
  g_autoptr (GFile) file = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file (chooser) : NULL;
  RindChosenFunc chosen = g_object_get_data (G_OBJECT (chooser), "chosen");

  g_object_unref (chooser);
  if (file != NULL)
    chosen (widget, file);
}

static GtkFileChooser *
new_chooser (gpointer widget, const char *title, GtkFileChooserAction action, RindChosenFunc chosen)
{
  GtkWindow *window = GTK_WINDOW (gtk_widget_get_root (widget));
  GtkFileChooserNative *chooser = gtk_file_chooser_native_new (title, window, action, NULL, NULL);
  g_auto (GStrv) recent = rind_settings_dup_recent ();

  if (*recent != NULL)
    {
      g_autofree char *parent = g_path_get_dirname (*recent);
      g_autoptr (GFile) folder = g_file_new_for_path (parent);

      gtk_file_chooser_set_current_folder (GTK_FILE_CHOOSER (chooser), folder, NULL);
    }
  g_object_set_data (G_OBJECT (chooser), "chosen", chosen);
  g_signal_connect_object (chooser, "response", G_CALLBACK (on_chooser_response), widget, 0);
  gtk_native_dialog_set_modal (GTK_NATIVE_DIALOG (chooser), TRUE);
  return GTK_FILE_CHOOSER (chooser);
}

void
rind_choose (gpointer widget, const char *title, GtkFileFilter *filter, RindChosenFunc chosen)
{
  GtkFileChooserAction action = filter != NULL ? GTK_FILE_CHOOSER_ACTION_OPEN : GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
  GtkFileChooser *chooser = new_chooser (widget, title, action, chosen);

  if (filter != NULL)
    gtk_file_chooser_add_filter (chooser, filter);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
rind_choose_name (gpointer widget, const char *title, const char *name, RindChosenFunc chosen)
{
  GtkFileChooser *chooser = new_chooser (widget, title, GTK_FILE_CHOOSER_ACTION_SAVE, chosen);

  gtk_file_chooser_set_current_name (chooser, name);
  gtk_native_dialog_show (GTK_NATIVE_DIALOG (chooser));
}

void
rind_focus_canvas (gpointer widget)
{
  gtk_widget_activate_action (widget, "win.focus-canvas", NULL);
}

static gboolean
focus_canvas_once (gpointer widget)
{
  rind_focus_canvas (widget);
  return G_SOURCE_REMOVE;
}

/* A list's row takes the focus as the button comes up, and so has to be done first. */
static gboolean
on_list_event (GtkEventController *controller, GdkEvent *event, gpointer widget)
{
  if (gdk_event_get_event_type (event) == GDK_BUTTON_RELEASE)
    g_idle_add_full (G_PRIORITY_HIGH, focus_canvas_once, g_object_ref (widget), g_object_unref);
  return GDK_EVENT_PROPAGATE;
}

void
rind_focus_canvas_after_click (gpointer widget)
{
  GtkEventController *controller = gtk_event_controller_legacy_new ();

  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  g_signal_connect (controller, "event", G_CALLBACK (on_list_event), widget);
  gtk_widget_add_controller (widget, controller);
}

RindFolderItem *
rind_dup_current_photo (RindWorkspace *workspace)
{
  return g_list_model_get_item (G_LIST_MODEL (rind_workspace_get_folder (workspace)),
                                rind_workspace_get_position (workspace));
}

const RindShape *
rind_get_selected_shape (RindDocument *document)
{
  const GArray *ids = document != NULL ? rind_document_get_selection (document) : NULL;

  return ids != NULL && ids->len > 0 ? rind_document_get_shape (document, g_array_index (ids, guint32, 0)) : NULL;
}
