/* Makes a gallery's crops in the background, on threads of their own so that nothing else waits behind them. */
#pragma once

#include <cairo.h>

#include "app/inspect/rind-study.h"

/* SIDE is in logical pixels, each of SCALE device pixels. Cancel as soon as the crop is out of view. */
void rind_spot_render_async (RindSpot spot, const RindEvaluation *evaluation, int side, int scale,
                             GCancellable *cancellable, GAsyncReadyCallback callback, gpointer user_data);

/* A cairo_surface_t for each contender, or NULL if it was cancelled. */
GPtrArray *rind_spot_render_finish (GAsyncResult *result);
