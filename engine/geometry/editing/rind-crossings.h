/* Where outlines cross themselves. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* How many pairs of edges cross, within the rings LOOPS or between them. Edges that only touch do not count. */
guint rind_loops_count_crossings (const GPtrArray *loops);
