/* Asks which label to rename in the whole folder, and to what.
 *
 * Signal: "rename" (const char *from, const char *to), if the user goes ahead. */
#pragma once

#include "app/document/rind-workspace.h"

#include <adwaita.h>

#define RIND_TYPE_RENAME_DIALOG (rind_rename_dialog_get_type ())
G_DECLARE_FINAL_TYPE (RindRenameDialog, rind_rename_dialog, RIND, RENAME_DIALOG, AdwMessageDialog)

RindRenameDialog *rind_rename_dialog_new (GtkWindow *parent, RindWorkspace *workspace);
