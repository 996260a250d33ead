/* The four stages of extraction side by side, for one photo. A click looks closely at a fruit, and another steps back.
 */
#pragma once

#include <adwaita.h>

#include "app/extract/rind-extract.h"

#define RIND_TYPE_STAGE_VIEW (rind_stage_view_get_type ())
G_DECLARE_FINAL_TYPE (RindStageView, rind_stage_view, RIND, STAGE_VIEW, GtkWidget)

/* MASKS is one photo as rind_masks_read () gives it, or NULL. The pictures follow when they are drawn. */
void rind_stage_view_show (RindStageView *self, const RindAnnotation *masks, RindOutlineStyle style);
