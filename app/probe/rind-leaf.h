/* A leaf-shaped piece of a photo's own foliage. */
#pragma once

#include <cairo.h>

#include "app/drawing/rind-viewport.h"
#include "engine/metrics/rind-fruit.h"

/* Where a leaf lies, in the photo's pixels. */
typedef struct
{
  RindPoint centre;
  double length; /* from stalk to tip */
  double angle;  /* of the tip, clockwise from the right, in radians */
} RindLeafPose;

RindRing *rind_leaf_pose_dup_ring (RindLeafPose pose);

/* Unchanged once made, so any thread may draw it. */
typedef struct _RindLeaf RindLeaf;

/* From the greenest place of IMAGE that has none of SET's fruit. IMAGE shows SET's whole photo, at any size. The leaf
 * is life-size when it is LENGTH long, unless the foliage has no room for that. */
RindLeaf *rind_leaf_cut (const RindImage *image, const RindFruitSet *set, double length);
void rind_leaf_free (RindLeaf *self);

void rind_leaf_draw (const RindLeaf *self, cairo_t *cr, const RindViewport *view, RindLeafPose pose);
