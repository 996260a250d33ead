/* The photo and the shapes at rest, painted at the current zoom into tiles that move with the photo. A frame then costs
 * the same however many shapes there are, and panning paints only what comes into view. */
#pragma once

#include <gtk/gtk.h>

#include "app/drawing/rind-feedback.h"
#include "app/folder/rind-pyramid.h"

typedef struct _RindTileCache RindTileCache;

RindTileCache *rind_tile_cache_new (void);
void rind_tile_cache_free (RindTileCache *self);

/* For when the photo's pixels are no longer the same. */
void rind_tile_cache_clear (RindTileCache *self);

/* MARKS, of RindMark, are to be drawn from now on. Only the tiles under those that changed are painted again. */
void rind_tile_cache_set_marks (RindTileCache *self, GArray *marks);

/* PYRAMID may be NULL. Returns FALSE if the frame's time ran out before all tiles had their outlines: call it again. */
gboolean rind_tile_cache_snapshot (RindTileCache *self, GtkSnapshot *snapshot, const RindViewport *view,
                                   RindPyramid *pyramid);
