/* A run's loss and AP curves as they grow, with the buttons that save them. */
#pragma once

#include <adwaita.h>

#include "engine/training/rind-curve-point.h"

#define RIND_TYPE_CURVE_VIEW (rind_curve_view_get_type ())
G_DECLARE_FINAL_TYPE (RindCurveView, rind_curve_view, RIND, CURVE_VIEW, GtkBox)

void rind_curve_view_add_point (RindCurveView *self, const RindCurvePoint *point);
void rind_curve_view_clear (RindCurveView *self);
