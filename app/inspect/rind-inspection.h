/* What a lens shows of a study's current photo, worked out in the background as the photo is edited. It does nothing
 * until it is made active. Main thread only.
 *
 * The signal "changed", without arguments, says that the overlay or the obstacle is another. */
#pragma once

#include "app/inspect/rind-overlay.h"
#include "app/inspect/rind-study.h"

#define RIND_TYPE_INSPECTION (rind_inspection_get_type ())
G_DECLARE_FINAL_TYPE (RindInspection, rind_inspection, RIND, INSPECTION, GObject)

RindInspection *rind_inspection_new (RindStudy *study);

void rind_inspection_set_active (RindInspection *self, gboolean is_active);
void rind_inspection_set_lens (RindInspection *self, RindLens lens);
void rind_inspection_set_stage (RindInspection *self, int stage);

const RindOverlay *rind_inspection_get_overlay (RindInspection *self);

/* Both are NULL while it is not active, or the photo has no document. */
RindDocument *rind_inspection_get_document (RindInspection *self);
const char *rind_inspection_get_photo_path (RindInspection *self);

/* Why the lens has nothing to show, for now or for good, or NULL. */
const char *rind_inspection_get_obstacle (RindInspection *self);

/* Whose predictions the findings judge, or NULL. */
const char *rind_inspection_get_predictor (RindInspection *self);
