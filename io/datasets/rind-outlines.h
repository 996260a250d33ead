/* A fruit's outline within its photo, in the forms that the formats ask for. */
#pragma once

#include "io/annotations/rind-annotation.h"

gboolean rind_outlines_is_inside (const RindRing *ring, int width, int height);

/* Of the part of INSTANCE that lies in a WIDTH by HEIGHT photo; all zero if there is none. */
RindBox rind_outlines_bounds (const RindInstance *instance, int width, int height);

/* That part as one ring, its pieces joined by bridges that are walked there and back; NULL if there is none. */
RindRing *rind_outlines_dup_joined (const RindInstance *instance, int width, int height);

/* As rind_ring_transform, but rounded to a thousandth of a pixel, so that files are not filled with noise. */
RindRing *rind_outlines_scale (const RindRing *ring, RindPoint scale, RindPoint offset);
