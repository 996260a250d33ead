/* The gesture that drags a fruit's whole outline as a curve. Positions are in the photo's pixels. */
#pragma once

#include "app/drawing/rind-outline.h"
#include "app/inspect/rind-findings.h"
#include "app/tools/rind-editor.h"

/* Starts zeroed. */
typedef struct
{
  RindFindings *findings; /* NULL unless the pointer is on a whole outline, or dragging it */
  int fruit;
  RindRingPlace grab;
  RindPoint pressed;
  RindRing *dragged; /* the outline as it would become; NULL until it has moved */
  gboolean is_pressed;
} RindWholeTool;

void rind_whole_tool_clear (RindWholeTool *self); /* also cancels a drag */

/* Looks for a whole outline under the pointer. Where several are, that of the fruit SELECTED wins. */
gboolean rind_whole_tool_aim (RindWholeTool *self, const RindFindings *findings, int selected, RindPointer pointer);

/* These are for a tool that has been aimed. The press selects the fruit. */
void rind_whole_tool_press (RindWholeTool *self, RindDocument *document, RindPointer pointer);
void rind_whole_tool_drag (RindWholeTool *self, RindPointer pointer);
void rind_whole_tool_release (RindWholeTool *self, RindDocument *document);

void rind_whole_tool_draw (const RindWholeTool *self, cairo_t *cr, const RindViewport *view);
