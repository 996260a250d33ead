/* The bar under the canvas, with the threshold and the button that accepts a photo. */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/tools/rind-editor.h"

#include <gtk/gtk.h>

#define RIND_TYPE_REVIEW_BAR (rind_review_bar_get_type ())
G_DECLARE_FINAL_TYPE (RindReviewBar, rind_review_bar, RIND, REVIEW_BAR, GtkBox)

/* Call once. Adds the commands on the current document and its proposals to its window's actions. */
void rind_review_bar_start (RindReviewBar *self, RindWorkspace *workspace, RindEditor *editor);

void rind_review_bar_update (RindReviewBar *self); /* after a change in the document or the workspace's state */
