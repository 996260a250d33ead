/* Says why some work is not in its file, and offers the ways out. Hidden while all is well. */
#pragma once

#include "app/document/rind-workspace.h"

#include <adwaita.h>

#define RIND_TYPE_TROUBLE_BAR (rind_trouble_bar_get_type ())
G_DECLARE_FINAL_TYPE (RindTroubleBar, rind_trouble_bar, RIND, TROUBLE_BAR, GtkBox)

/* Call once. Adds "retry", "keep-mine", "take-theirs" and "keep-both" to its window's actions. */
void rind_trouble_bar_start (RindTroubleBar *self, RindWorkspace *workspace);
