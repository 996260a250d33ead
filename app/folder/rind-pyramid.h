/* A decoded photo as tiles at halving sizes, for a canvas to draw. For the main thread. */
#pragma once

#include "engine/geometry/rind-ring.h"
#include "io/photos/rind-photo.h"

#define RIND_TILE_SIDE 256

/* Opaque pixels in cairo's ARGB32, which is GDK_MEMORY_DEFAULT, in rows of 4 * WIDTH bytes. They never change. */
typedef struct
{
  RindBox extent; /* what the tile shows, in the photo's own pixels; neighbours share their edges exactly */
  int width, height;
  GBytes *pixels;
} RindTile;

/* Signal: "changed" (), when sharper tiles are ready and the canvas should draw again. */
#define RIND_TYPE_PYRAMID (rind_pyramid_get_type ())
G_DECLARE_FINAL_TYPE (RindPyramid, rind_pyramid, RIND, PYRAMID, GObject)

/* Decodes the photo at the size that fits a view of VIEW_WIDTH by VIEW_HEIGHT device pixels. This blocks, and any
 * thread may call it; a window gets its pyramids from a RindPhotoCache. */
RindPyramid *rind_pyramid_load (const char *path, int view_width, int view_height, GCancellable *cancellable,
                                GError **error);

int rind_pyramid_get_width (RindPyramid *self); /* of the upright photo */
int rind_pyramid_get_height (RindPyramid *self);

/* The RindTiles that cover VISIBLE, a box in photo pixels, to be drawn in order at SCALE device pixels to a photo
 * pixel. Never waits: while the right level is being decoded, a coarser one
 * stands in. The array and its tiles are lent until the next call on SELF. */
const GPtrArray *rind_pyramid_get_tiles (RindPyramid *self, RindBox visible, double scale);

/* Shows dark photos better, by making the tiles anew. Both run from -1 to 1, and 0 changes nothing. */
void rind_pyramid_set_tone (RindPyramid *self, double brightness, double contrast);

/* Frees the tiles and whatever was decoded for zooming in. */
void rind_pyramid_trim (RindPyramid *self);
