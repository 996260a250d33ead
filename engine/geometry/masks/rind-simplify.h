/* Fewer vertices for the same outline. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* Those of RING's points that keep all the others within TOLERANCE, in their order; three at least, if it has them. */
RindRing *rind_ring_simplify (const RindRing *ring, double tolerance);
