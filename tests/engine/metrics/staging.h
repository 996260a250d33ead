/* Scenes with known answers, put together from discs and boxes. */
#pragma once

#include "engine/metrics/rind-scoreboard.h"

#define STAGE_WIDTH 640
#define STAGE_HEIGHT 480

RindRing *disc_ring (double x, double y, double radius);
RindMask *disc (double x, double y, double radius);
RindMask *box (double x0, double y0, double x1, double y1);

/* Both take their arguments over. */
RindMask *without (RindMask *mask, RindMask *cover);
RindMask *together (RindMask *a, RindMask *b);

/* Takes over the masks of FRUIT, which end at one without a mask, and surveys the set. */
RindFruitSet *stage_fruit (const RindFruit *fruit);
#define STAGE(...) stage_fruit ((RindFruit[]){ __VA_ARGS__ __VA_OPT__ (, ){ .mask = NULL } })

extern const RindRules stage_rules; /* every measure, at a threshold of 0.5 */

RindJudgement *judge (RindFruitSet *truth, RindFruitSet *predicted); /* takes both over */
