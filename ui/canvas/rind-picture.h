/* Pixels that cairo paints and GTK shows one for one. Lengths are device pixels, of which SCALE make a widget's. */
#pragma once

#include <gtk/gtk.h>

/* A node that shows SURFACE, an image, which it takes. Keep the node from frame to frame: GTK then neither repaints nor
 * uploads it again. */
GskRenderNode *rind_picture_new (cairo_surface_t *surface, int scale);

void rind_picture_append (GtkSnapshot *snapshot, GskRenderNode *picture, double x, double y, int scale);

/* Shows RECORDING as a picture no larger than its ink, so that GTK repaints only that much. */
void rind_picture_append_recording (GtkSnapshot *snapshot, cairo_surface_t *recording, int scale);
