/* What the window's parts share: its actions, its toasts and its file chooser. Each WIDGET is in the window, or is it.
 */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/folder/rind-folder.h"

#include <adwaita.h>

GActionMap *rind_get_actions (gpointer widget);
void rind_enable_action (gpointer widget, const char *name, gboolean is_enabled);
void rind_set_action_state (gpointer widget, const char *name, GVariant *state);

/* Keeps ADJUSTMENT and an action whose state is a double in step. */
void rind_bind_adjustment (gpointer widget, const char *name, GtkAdjustment *adjustment);

/* Writes TEXT to standard error. All trouble that the window shows goes there too, since there it stays. */
void rind_log (const char *text);

/* Shows TEXT for a while, and logs it. */
void rind_tell (gpointer widget, const char *text);

/* The same, for longer, with a button for an action of the window's. TARGET may be NULL. */
void rind_offer (gpointer widget, const char *text, const char *button, const char *action, GVariant *target);

/* Saves all of WORKSPACE, which may be NULL, or tells the user why not. */
gboolean rind_flush (gpointer widget, RindWorkspace *workspace);

/* Appends an item whose LABEL is a user's text, in which an underscore is no mnemonic. */
void rind_append_menu_item (GMenu *menu, const char *label, const char *action, GVariant *target);

typedef void (*RindChosenFunc) (gpointer widget, GFile *file);

/* Asks for a file that passes FILTER, or with none for a folder. */
void rind_choose (gpointer widget, const char *title, GtkFileFilter *filter, RindChosenFunc chosen);

/* Asks where to save a file, suggesting NAME. */
void rind_choose_name (gpointer widget, const char *title, const char *name, RindChosenFunc chosen);

/* The canvas has the keys that edit, so the keyboard goes back to it whenever the user is done elsewhere. */
void rind_focus_canvas (gpointer widget);
void rind_focus_canvas_after_click (gpointer widget);

RindFolderItem *rind_dup_current_photo (RindWorkspace *workspace); /* or NULL */

/* The shape that stands for the selection, or NULL. DOCUMENT may be NULL. */
const RindShape *rind_get_selected_shape (RindDocument *document);
