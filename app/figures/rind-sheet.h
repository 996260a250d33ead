/* Any drawing as a PNG or SVG figure, on white. */
#pragma once

#include <cairo.h>
#include <gio/gio.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

#define RIND_SHEET_SCALE 2 /* a PNG's pixels, and those of the photos in an SVG, to one of a sheet's */

typedef struct
{
  int width, height;
  void (*draw) (cairo_t *cr, int width, int height, gconstpointer data);
  gpointer data;
  GDestroyNotify free_data; /* or NULL */
} RindSheet;

void rind_sheet_clear (RindSheet *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RindSheet, rind_sheet_clear)

GBytes *rind_sheet_dup_svg (const RindSheet *self); /* its text is outlines, so it needs no font */

/* PATH ends in .png or .svg, in any case. */
gboolean rind_sheet_save (const RindSheet *self, const char *path, GError **error);

/* As KEY.EXTENSION in FOLDER, which is made if need be. */
gboolean rind_sheet_save_in (const RindSheet *self, const char *folder, const char *key, const char *extension,
                             GError **error);
