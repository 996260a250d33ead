/* A canvas's pointer, wheel, pinch, cursor, context menu, and the keys that are no commands. */
#pragma once

#include "ui/canvas/rind-canvas.h"

typedef struct _RindCanvasInput RindCanvasInput;

/* Adds controllers to CANVAS, which owns the result. */
RindCanvasInput *rind_canvas_input_new (RindCanvas *canvas);
void rind_canvas_input_free (RindCanvasInput *self);

/* For the canvas's size_allocate, as GTK asks of a popover's parent. */
void rind_canvas_input_present_menu (RindCanvasInput *self);
