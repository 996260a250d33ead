/* The body of YOLOv8's head. Its cells are numbered level by level, at strides 8, 16 and 32. */
#pragma once

#include "engine/backends/rows/rind-lanes.h"

typedef struct
{
  int level, stride;
  int index;  /* of its row in the level's tensors */
  float x, y; /* its middle, in pixels */
} RindAnchor;

/* Cell CELL of image N, where FINEST gives the first level's size. */
RIND_BODY RindAnchor
rind_anchor (RindDims finest, int n, int cell)
{
  RindAnchor anchor = { 0, 8, 0, 0, 0 };

  for (; cell >= finest.h * finest.w; anchor.level++, anchor.stride *= 2)
    {
      cell -= finest.h * finest.w;
      finest.h /= 2;
      finest.w /= 2;
    }

  int line = cell / finest.w;

  anchor.index = n * finest.h * finest.w + cell;
  anchor.x = (cell % finest.w + 0.5F) * anchor.stride;
  anchor.y = (line + 0.5F) * anchor.stride;
  return anchor;
}

/* How far one side of a box is from its cell, in strides: a distribution over 0, 1, 2 and so on. */
typedef struct
{
  float mean, log_sum;
} RindReach;

RIND_BODY RindReach
rind_reach (RindRow sides, int side, int n_bins)
{
  float top = -FLT_MAX, sum = 0, moment = 0;

  for (int bin = 0; bin < n_bins; bin++)
    top = fmaxf (top, rind_get (sides, side * n_bins + bin));
  for (int bin = 0; bin < n_bins; bin++)
    {
      float share = rind_exp (rind_get (sides, side * n_bins + bin) - top);

      sum += share;
      moment += share * bin;
    }

  RindReach reach = { moment / sum, top + logf (sum) };

  return reach;
}

/* Left, top, right or bottom. */
RIND_BODY float
rind_side (RindAnchor anchor, int side, float reach)
{
  return (side % 2 == 0 ? anchor.x : anchor.y) + (side < 2 ? -reach : reach) * anchor.stride;
}

RIND_BODY void
rind_detect_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindAnchor anchor = rind_anchor (call->in[0].dims, cell.n, cell.x);
  const RindArray *level = &call->in[2 * anchor.level];
  RindRow sides = rind_row (&level[0], anchor.index), logits = rind_row (&level[1], anchor.index);
  int best = 0;

  for (int label = 1; label < level[1].dims.c; label++)
    best = rind_get (logits, label) > rind_get (logits, best) ? label : best;
  RIND_EACH (side, 4)
    rind_set (out, side, rind_side (anchor, side, rind_reach (sides, side, level->dims.c / 4).mean));
  RIND_EACH (c, 2)
    rind_set (out, 4 + c, c == 0 ? rind_sigmoid (rind_get (logits, best)) : best);
}
