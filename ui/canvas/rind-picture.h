/* Pixels that cairo paints and GTK shows one for one. */
#pragma once

#include <gtk/gtk.h>

/* Takes SURFACE, an ARGB32 image, without copying it. */
GdkTexture *rind_picture_to_texture (cairo_surface_t *surface);

/* Shows TEXTURE with its corner at X, Y in device pixels, of which SCALE make a widget's pixel. */
void rind_picture_append (GtkSnapshot *snapshot, GdkTexture *texture, double x, double y, int scale);

/* Shows RECORDING, which is in device pixels, as a texture no larger than its ink. GTK repaints only that much. */
void rind_picture_append_recording (GtkSnapshot *snapshot, cairo_surface_t *recording, int scale);
