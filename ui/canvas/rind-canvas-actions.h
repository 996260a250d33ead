/* A canvas's commands, as actions with their shortcuts. docs/editing.md lists them. */
#pragma once

#include "ui/canvas/rind-canvas.h"

#define RIND_TYPE_CANVAS_ACTIONS (rind_canvas_actions_get_type ())
G_DECLARE_FINAL_TYPE (RindCanvasActions, rind_canvas_actions, RIND, CANVAS_ACTIONS, GObject)

RindCanvasActions *rind_canvas_actions_new (RindCanvas *canvas); /* which owns the result */
void rind_canvas_actions_add_to (RindCanvasActions *self, GActionMap *window);
