/* All that the window shows of one open folder. Another folder gets another view. */
#pragma once

#include "app/document/rind-workspace.h"
#include "ui/window/rind-launch.h"

#include <adwaita.h>

#define RIND_TYPE_WORKSPACE_VIEW (rind_workspace_view_get_type ())
G_DECLARE_FINAL_TYPE (RindWorkspaceView, rind_workspace_view, RIND, WORKSPACE_VIEW, AdwBin)

/* Call once the view is in its window, whose actions on a folder it replaces with its own. SOURCE is the folder or
 * dataset that WORKSPACE shows. */
void rind_workspace_view_start (RindWorkspaceView *self, RindWorkspace *workspace, const RindLaunch *launch,
                                const char *source);
