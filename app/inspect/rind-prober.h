/* The occlusion probe as the user handles it: a leaf by the selected fruit, and the model's answer to where it lies.
 * It follows an inspection, and has a probe only under that one's probe lens. Main thread only.
 *
 * The signal "changed", without arguments, says that there is something else to draw or to say. */
#pragma once

#include "app/inspect/rind-inspection.h"
#include "app/probe/rind-probe.h"

#define RIND_TYPE_PROBER (rind_prober_get_type ())
G_DECLARE_FINAL_TYPE (RindProber, rind_prober, RIND, PROBER, GObject)

RindProber *rind_prober_new (RindInspection *inspection, RindProposer *proposer);

/* Both are NULL until they are ready, and are lent until "changed". */
const RindProbe *rind_prober_get_probe (RindProber *self);
const RindProbeReading *rind_prober_get_reading (RindProber *self);

RindLeafPose rind_prober_get_pose (RindProber *self);
void rind_prober_set_pose (RindProber *self, RindLeafPose pose);
gboolean rind_prober_is_on_leaf (RindProber *self, RindPoint point);

char *rind_prober_describe (RindProber *self); /* the reading, or why there is none */

void rind_prober_draw (RindProber *self, cairo_t *cr, const RindViewport *view);
