/* Hides one fruit with a leaf, and measures what a model makes of the rest. */
#pragma once

#include "app/probe/rind-leaf.h"
#include "engine/inference/rind-segmenter.h"

/* Counted by reference and unchanged once made. */
typedef struct
{
  RindFruitSet *set;
  const RindFruit *fruit; /* one of SET's */
  RindLeaf *leaf;
  RindLeafPose start;      /* beside the fruit, and large enough to hide it */
  RindImage *surroundings; /* of the fruit, at the scale that the networks see */
  RindBox extent;          /* of the photo, which SURROUNDINGS shows */
} RindProbe;

/* IMAGE shows SET's whole photo, with a long side of at least RIND_VIEW_SIDE where the photo has that. More makes the
 * leaf sharper on the canvas. FRUIT is an index into SET, and has a mask. */
RindProbe *rind_probe_new (const RindImage *image, const RindFruitSet *set, int fruit);
RindProbe *rind_probe_ref (const RindProbe *self);
void rind_probe_unref (RindProbe *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindProbe, rind_probe_unref)

/* The surroundings with the leaf on them, as the network gets them. */
RindImage *rind_probe_compose (const RindProbe *self, RindLeafPose pose);

typedef struct
{
  RindLeafPose pose;
  double hidden;     /* the share of the whole fruit, with what was hidden before */
  RindRing *outline; /* in the photo's pixels: the one that covers the fruit best, or NULL, and then the rest is 0 */
  double score;
  double iou; /* with the part that is left visible */
} RindProbeReading;

/* Runs the network on the fruit's surroundings alone, which is quick enough to follow a drag. A leaf of no length hides
 * nothing. */
RindProbeReading *rind_probe_measure (const RindProbe *self, RindSegmenter *segmenter, RindLeafPose pose,
                                      GCancellable *cancellable, GError **error);
void rind_probe_reading_free (RindProbeReading *reading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindProbeReading, rind_probe_reading_free)

/* The leaf as it comes in from DIRECTION, in radians, and covers SHARE of what could be seen of the fruit. */
RindLeafPose rind_probe_find_pose (const RindProbe *self, double direction, double share);
