/* The folder's labels with their colours and number keys, and an entry that gives one to the selection. */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/tools/rind-editor.h"
#include "ui/window/rind-launch.h"

#include <gtk/gtk.h>

#define RIND_TYPE_LABEL_PANEL (rind_label_panel_get_type ())
G_DECLARE_FINAL_TYPE (RindLabelPanel, rind_label_panel, RIND, LABEL_PANEL, GtkBox)

/* Call once. Adds "label", "label-number" and "forget-labels" to its window's actions. The first two label the
 * selection, and the shapes that EDITOR makes from then on. */
void rind_label_panel_start (RindLabelPanel *self, RindWorkspace *workspace, RindEditor *editor,
                             const RindLaunch *launch);

void rind_label_panel_update (RindLabelPanel *self); /* after a change in the document */
void rind_label_panel_edit (RindLabelPanel *self);   /* puts the cursor in the entry */
