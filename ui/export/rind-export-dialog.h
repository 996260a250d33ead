/* The dialog that exports a folder or a dataset in any format. */
#pragma once

#include <adwaita.h>

#include "app/document/rind-workspace.h"

/* The export has what WORKSPACE shows now. */
void rind_export_dialog_present (GtkWindow *parent, RindWorkspace *workspace);
