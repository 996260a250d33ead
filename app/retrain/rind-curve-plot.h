/* A training run's loss and AP against time, side by side. CURVE holds RindCurvePoints. */
#pragma once

#include <cairo.h>

#include "app/drawing/rind-palette.h"

void rind_curve_draw (const GArray *curve, cairo_t *cr, int width, int height, RindColour ink);
GBytes *rind_curve_dup_svg (const GArray *curve);
