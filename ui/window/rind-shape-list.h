/* The current photo's shapes, with the document's selection.
 *
 * The signal "activated", without arguments, asks to see the selection from close by. */
#pragma once

#include "app/document/rind-workspace.h"

#include <gtk/gtk.h>

#define RIND_TYPE_SHAPE_LIST (rind_shape_list_get_type ())
G_DECLARE_FINAL_TYPE (RindShapeList, rind_shape_list, RIND, SHAPE_LIST, GtkBox)

void rind_shape_list_start (RindShapeList *self, RindWorkspace *workspace); /* call once */
void rind_shape_list_update (RindShapeList *self);                          /* after a change in the document */
