/* The outline of a whole fruit, completed from the convex stretches of the part that is seen. */
#pragma once

#include "engine/geometry/masks/rind-mask.h"

/* A convex, clockwise ring around VISIBLE. NULL if that is a box or a speck, which say nothing of a shape. */
RindRing *rind_whole_estimate (const RindMask *visible);
