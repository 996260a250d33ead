/* All that the window shows of one open folder. Another folder gets another view. */
#pragma once

#include "ui/window/rind-opener.h"

#include <adwaita.h>

#define RIND_TYPE_WORKSPACE_VIEW (rind_workspace_view_get_type ())
G_DECLARE_FINAL_TYPE (RindWorkspaceView, rind_workspace_view, RIND, WORKSPACE_VIEW, AdwBin)

/* Shows OPENER's workspace. Call once the view is in its window, whose actions on a folder it replaces with its own. */
void rind_workspace_view_start (RindWorkspaceView *self, RindOpener *opener);
