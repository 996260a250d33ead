/* What is known of the selected fruit and of the photo's scene, with the controls that correct it. */
#pragma once

#include <gtk/gtk.h>

#include "app/inspect/rind-inspection.h"

#define RIND_TYPE_OCCLUSION_PANEL (rind_occlusion_panel_get_type ())
G_DECLARE_FINAL_TYPE (RindOcclusionPanel, rind_occlusion_panel, RIND, OCCLUSION_PANEL, GtkBox)

/* Call once. Adds "fruit", "scene", an action for each condition and those of its buttons to its window's. */
void rind_occlusion_panel_start (RindOcclusionPanel *self, RindInspection *inspection);
