/* The photo with its shapes: zooms, pans, and hands the pointer and its own keys to an editor.
 *
 * Signals:
 *   "message" (const char *text)  something to tell the user once, such as why a stroke did nothing
 *   "relabel" ()                  the user asks to relabel the selection
 *
 * Its keys are bound in the capture phase and pass on whatever they have no use for, so a shortcut controller added to
 * the canvas gets Enter unless a polygon is half drawn. */
#pragma once

#include "app/document/rind-label-list.h"
#include "app/tools/rind-editor.h"

#include <gtk/gtk.h>

typedef struct _RindPyramid RindPyramid;

#define RIND_TYPE_CANVAS (rind_canvas_get_type ())
G_DECLARE_FINAL_TYPE (RindCanvas, rind_canvas, RIND, CANVAS, GtkWidget)

/* Adds the canvas's commands to a window, where the canvas's keys and menu look for them as "win.NAME". */
void rind_canvas_add_actions (RindCanvas *self, GActionMap *window);

/* Starts on another photo, WIDTH by HEIGHT when upright, fitted to the view. Zero for none. */
void rind_canvas_reset (RindCanvas *self, int width, int height);

/* The photo's pixels and its labels arrive in any order, and either may be NULL or be replaced. */
void rind_canvas_set_pyramid (RindCanvas *self, RindPyramid *pyramid);
void rind_canvas_set_document (RindCanvas *self, RindDocument *document);

void rind_canvas_set_labels (RindCanvas *self, RindLabelList *labels); /* for their colours; may be NULL */
RindEditor *rind_canvas_get_editor (RindCanvas *self);

/* Zooms to the selected shapes. */
void rind_canvas_show_selection (RindCanvas *self);
