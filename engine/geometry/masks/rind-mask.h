/* Sets of pixels as COCO's runs, so that work on one costs its outline's length and not its photo's area. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* Runs go down each column, left to right, and alternate outside and inside, starting outside. They add up to
 * WIDTH * HEIGHT. Counted by reference, from any thread; unchanged once shared. */
typedef struct
{
  int width, height;
  int n_runs;
  gatomicrefcount references;
  guint32 runs[];
} RindMask;

RindMask *rind_mask_new (int width, int height, const guint32 *runs, int n_runs);
RindMask *rind_mask_ref (const RindMask *mask);
void rind_mask_unref (RindMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindMask, rind_mask_unref)

/* The union of the rings, each filled exactly as pycocotools fills it. */
RindMask *rind_mask_new_from_rings (int width, int height, RindRing *const *rings, int n_rings);

gint64 rind_mask_area (const RindMask *mask);
RindBox rind_mask_bounds (const RindMask *mask); /* all zero for an empty mask */
gint64 rind_mask_overlap (const RindMask *a, const RindMask *b);
RindMask *rind_mask_unite (const RindMask *a, const RindMask *b);
RindMask *rind_mask_intersect (const RindMask *a, const RindMask *b);
RindMask *rind_mask_subtract (const RindMask *a, const RindMask *b);

/* One clockwise ring along the pixel edges of each 8-connected piece, with its holes bridged in. Filling them gives
 * the mask back. */
GPtrArray *rind_mask_trace (const RindMask *mask);
