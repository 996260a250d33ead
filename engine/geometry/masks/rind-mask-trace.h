/* The boundaries of a mask's pieces, before their holes are bridged in. */
#pragma once

#include "engine/geometry/masks/rind-mask.h"

/* For each piece an array of rings along the pixel edges: its clockwise outline, then its anticlockwise holes. */
GPtrArray *rind_mask_trace_boundaries (const RindMask *mask);
