/* A hole is stored as part of its outer ring, joined to it by a bridge: one line, run both ways. Editing and drawing
 * need the loops apart. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* RindRing: the loops of BRIDGED, the largest first. Just the ring itself if it never comes back to a vertex, or
 * encloses nothing. */
GPtrArray *rind_ring_unbridge (const RindRing *bridged);

/* One ring that runs through all of LOOPS, of which there is at least one, and fills as they do by the even-odd rule.
 */
RindRing *rind_ring_bridge (const GPtrArray *loops);

/* Puts the rings that enclose most first. */
void rind_ring_array_sort (GPtrArray *rings);
