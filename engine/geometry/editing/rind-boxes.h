/* The boxes that picking and drawing work with. Here a box includes its edges, so one without area still counts. */
#pragma once

#include <math.h>

#include "engine/geometry/rind-ring.h"

#define RIND_NO_BOX ((RindBox){ INFINITY, INFINITY, -INFINITY, -INFINITY }) /* unites with any box to give that box */

static inline RindBox
rind_box_grow (RindBox box, double margin)
{
  return (RindBox){ box.x0 - margin, box.y0 - margin, box.x1 + margin, box.y1 + margin };
}

static inline RindBox
rind_box_spanning (RindPoint a, RindPoint b)
{
  return (RindBox){ MIN (a.x, b.x), MIN (a.y, b.y), MAX (a.x, b.x), MAX (a.y, b.y) };
}

static inline RindBox
rind_box_around (RindPoint centre, double radius)
{
  return rind_box_grow (rind_box_spanning (centre, centre), radius);
}

static inline gboolean
rind_box_touches (RindBox a, RindBox b)
{
  return a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1;
}

/* The point of BOX nearest to POINT. */
static inline RindPoint
rind_box_clamp (RindBox box, RindPoint point)
{
  return (RindPoint){ CLAMP (point.x, box.x0, box.x1), CLAMP (point.y, box.y0, box.y1) };
}
