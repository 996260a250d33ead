/* Fruit as paths, and predictions against the truth with their difference shaded. */
#pragma once

#include "app/drawing/rind-outline.h"
#include "engine/metrics/rind-judgement.h"

#define RIND_TRUTH_COLOUR ((RindColour){ 0.3, 0.75, 1 })
#define RIND_PREDICTION_COLOUR ((RindColour){ 1, 0.6, 0.1 })

/* Both add to CR's path. */
void rind_trace_ring (cairo_t *cr, const RindViewport *view, const RindRing *ring);
void rind_trace_fruit (cairo_t *cr, const RindViewport *view, const RindFruit *fruit);

/* Fills and clears CR's path, but for the part that is on SPARED, which may be NULL. */
void rind_shade_path (cairo_t *cr, const RindViewport *view, const RindFruit *spared, RindColour colour, double alpha);

/* The outlines of SET's fruit, of which SELECTED is bold unless it is -1. */
void rind_draw_fruit (cairo_t *cr, const RindViewport *view, const RindFruitSet *set, RindColour colour, int selected);

/* The true fruit likewise, and the dashed predictions. Each is shaded where its counterpart is not. */
void rind_draw_difference (cairo_t *cr, const RindViewport *view, const RindJudgement *judgement, int selected);
