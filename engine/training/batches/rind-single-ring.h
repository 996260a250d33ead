/* A contour network draws one ring for each fruit, so that is what it must be taught. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* One clockwise ring around what COVER, which may be NULL, leaves of the N_PIECES rings. Holes are filled, and the gaps
 * that a stem leaves are bridged; of pieces further apart only the largest stays. NULL if nothing is left. */
RindRing *rind_single_ring (RindRing *const *pieces, int n_pieces, const RindRing *cover);
