/* Outlines, handles and captions that read on any foliage. They are drawn in a view's area, whose pixels are CR's
 * units, and are as thin at any zoom. */
#pragma once

#include <cairo.h>

#include "app/drawing/rind-palette.h"
#include "app/drawing/rind-viewport.h"
#include "app/tools/rind-figure.h"

#define RIND_OUTLINE_MARGIN 6 /* how far beyond its bounds a figure may be painted, in the area's pixels */

typedef struct
{
  RindColour colour;
  gboolean is_dashed;
  gboolean is_bold;
  gboolean is_tinted; /* inside */
} RindPen;

/* Adds a line through POINTS, which are the photo's, to CR's path. */
void rind_trace_line (cairo_t *cr, const RindViewport *view, const RindPoint *points, int n_points);

/* Strokes and clears CR's path: a line with a rim that sets it off. */
void rind_stroke_path (cairo_t *cr, RindPen pen);

void rind_draw_figure (cairo_t *cr, const RindViewport *view, const RindFigure *figure, RindPen pen);

/* CENTRE is in the area. */
void rind_draw_handle (cairo_t *cr, RindPoint centre, double radius, RindColour colour);
void rind_draw_dot (cairo_t *cr, RindPoint centre, RindColour colour);

/* Plain TEXT on a dark plate, whose bottom edge is centred on ANCHOR or as near as the area allows. */
void rind_draw_caption (cairo_t *cr, const RindViewport *view, RindPoint anchor, const char *text, RindColour colour);
