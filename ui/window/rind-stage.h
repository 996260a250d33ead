/* The canvas with its tool bar, or the reason that there is no photo on it.
 *
 * The signal "changed", without arguments, says that rind_stage_is_ready may give another answer. */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/folder/rind-photo-cache.h"
#include "ui/canvas/rind-canvas.h"

#include <adwaita.h>

#define RIND_TYPE_STAGE (rind_stage_get_type ())
G_DECLARE_FINAL_TYPE (RindStage, rind_stage, RIND, STAGE, GtkBox)

/* Call once. Adds the canvas's actions to its window's. */
void rind_stage_start (RindStage *self, RindWorkspace *workspace, RindPhotoCache *photos);

/* Shows the workspace's current photo, and then decodes AHEAD: paths that end in NULL. */
void rind_stage_show_photo (RindStage *self, const char *const *ahead);

gboolean rind_stage_is_ready (RindStage *self); /* the photo and its shapes are both in view */
RindCanvas *rind_stage_get_canvas (RindStage *self);
