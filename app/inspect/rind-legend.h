/* The key to an overlay's colours. */
#pragma once

#include "app/drawing/rind-outline.h"

typedef struct
{
  RindColour colour;
  const char *text;
} RindLegendEntry;

/* In the bottom left corner of the photo, or of as much of it as is in view. */
void rind_draw_legend (cairo_t *cr, const RindViewport *view, const RindLegendEntry *entries, int n_entries);
