/* The pages to the right of the canvas: labels and shapes, what concerns the whole photo, and the inspector. */
#pragma once

#include "app/inspect/rind-study.h"
#include "ui/canvas/rind-canvas.h"
#include "ui/window/rind-launch.h"

#define RIND_TYPE_SIDE_PANEL (rind_side_panel_get_type ())
G_DECLARE_FINAL_TYPE (RindSidePanel, rind_side_panel, RIND, SIDE_PANEL, GtkBox)

/* Call once. Adds "side-page", "note" and the labels' actions to its window's. */
void rind_side_panel_start (RindSidePanel *self, RindStudy *study, RindCanvas *canvas, const RindLaunch *launch);

void rind_side_panel_update (RindSidePanel *self); /* after a change in the document */
