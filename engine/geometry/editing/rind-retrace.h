/* Redrawing one stretch of an outline. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* RING, which has no bridges, with STROKE in place of the stretch between the first and the last place where it comes
 * within TOLERANCE of the ring. What the stroke overshoots is dropped. Of the two rings that this could mean, gives
 * the larger; NULL if the stroke does not meet the ring in two places. */
RindRing *rind_ring_retrace (const RindRing *ring, const RindPoint *stroke, int n_points, double tolerance);
