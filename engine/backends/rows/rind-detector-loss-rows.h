/* The bodies of the detectors' losses. True boxes are rows of RindDetection, and a negative label marks padding. */
#pragma once

#include "engine/backends/rows/rind-detector-rows.h"

#define RIND_CELLS_PER_BOX 10

RIND_BODY const RindDetection *
rind_detection (const RindArray *array, int n, int index)
{
  return (const RindDetection *) rind_row_at (array, n, 0, index).data;
}

/* The modified focal loss (green-fruit eq. 5). */
RIND_BODY void
rind_centre_loss_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow logits = rind_row (&call->in[0], cell.index), goals = rind_row (&call->in[1], cell.index);
  float factor = call->parameters.factors[0] / fmaxf (rind_get (rind_row (&call->in[2], 0), 0), 1), sum = 0;

  RIND_EACH (c, call->in[0].dims.c)
    {
      /* A peak is background with the logit's sign turned, at full weight. */
      float goal = rind_get (goals, c), sign = goal == 1 ? -1 : 1, x = sign * rind_get (logits, c),
            p = rind_sigmoid (x);
      float weight = factor * (goal == 1 ? 1 : (1 - goal) * (1 - goal) * (1 - goal) * (1 - goal));

      sum += weight * p * p * rind_softplus (x);
      rind_set (out, c, sign * weight * p * p * (2 * (1 - p) * rind_softplus (x) + p));
    }
  sum = rind_lanes_sum (sum);
  RIND_EACH (c, 1)
    rind_set (out, call->in[0].dims.c, sum);
}

RIND_BODY float
rind_overlap_along (float a0, float a1, float b0, float b1)
{
  return fmaxf (fminf (a1, b1) - fmaxf (a0, b0), 0);
}

RIND_BODY float
rind_box_overlap (const RindDetection *a, const RindDetection *b)
{
  float shared = rind_overlap_along (a->x0, a->x1, b->x0, b->x1) * rind_overlap_along (a->y0, a->y1, b->y0, b->y1);

  return shared / ((a->x1 - a->x0) * (a->y1 - a->y0) + (b->x1 - b->x0) * (b->y1 - b->y0) - shared + 1e-6F);
}

/* Task-aligned assignment: how well a cell inside a true box predicts it, as score^0.5 * IoU^6. Negative outside. */
RIND_BODY float
rind_fitness (const RindCall *call, const RindDetection *box, int n, int cell, RindAnchor anchor, float *overlap)
{
  if (box->label < 0 || fabsf (anchor.x - (box->x0 + box->x1) / 2) >= fmaxf ((box->x1 - box->x0) / 2, 5)
      || fabsf (anchor.y - (box->y0 + box->y1) / 2) >= fmaxf ((box->y1 - box->y0) / 2, 5))
    return -1;

  float score = rind_sigmoid (rind_get (rind_row (&call->in[2 + anchor.level], anchor.index), (int) box->label));
  float iou = *overlap = rind_box_overlap (box, rind_detection (&call->in[1], n, cell));

  return sqrtf (score) * (iou * iou * iou) * (iou * iou * iou);
}

/* The fitness of a box's tenth best cell. Each lane keeps its own best ten, and then they give them up in turn. */
RIND_BODY void
rind_fitness_cut_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindDetection *box = rind_detection (&call->in[0], cell.n, cell.x);
  float best[RIND_CELLS_PER_BOX + 1] = { 0 }, overlap, cut = 0;
  int n_given = 0;

  RIND_EACH_IN_TURN (i, box->label < 0 ? 0 : call->in[1].dims.w)
    {
      float fitness = rind_fitness (call, box, cell.n, i, rind_anchor (call->in[2].dims, cell.n, i), &overlap);

      for (int rank = 0; rank < RIND_CELLS_PER_BOX && fitness > 0; rank++)
        {
          float lower = fminf (best[rank], fitness);

          best[rank] = fmaxf (best[rank], fitness);
          fitness = lower;
        }
    }
  for (int rank = 0; rank < RIND_CELLS_PER_BOX; rank++)
    {
      cut = rind_lanes_max (best[n_given]);
      n_given += best[n_given] == cut;
    }

  /* Slightly lower, so that the tenth cell passes however its fitness is rounded the next time. */
  RIND_EACH (c, 1)
    rind_set (out, c, cut * (1 - 1e-5F));
}

/* The box that a cell overlaps most, of those that chose it, or -1; and the cell's fitness and overlap for that box. */
RIND_BODY void
rind_cell_owner_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindAnchor anchor = rind_anchor (call->in[2].dims, cell.n, cell.x);
  float owner = -1, best_fitness = 0, best_overlap = 0;

  for (int box = 0; box < call->in[0].dims.w; box++)
    {
      float overlap = 0,
            fitness = rind_fitness (call, rind_detection (&call->in[0], cell.n, box), cell.n, cell.x, anchor, &overlap);

      if (overlap > best_overlap && fitness >= rind_get (rind_row_at (&call->in[5], cell.n, 0, box), 0))
        {
          owner = box;
          best_fitness = fitness;
          best_overlap = overlap;
        }
    }
  RIND_EACH (c, 3)
    rind_set (out, c, c == 0 ? owner : c == 1 ? best_fitness : best_overlap);
}

/* What turns the fitness of a box's cells into class targets, so that the best gets the best overlap. */
RIND_BODY void
rind_box_strength_row (const RindCall *call, RindCell cell, RindRow out)
{
  float fitness = 0, overlap = 0;

  RIND_EACH (i, rind_detection (&call->in[0], cell.n, cell.x)->label < 0 ? 0 : call->in[1].dims.w)
    {
      RindRow owned = rind_row_at (&call->in[1], cell.n, 0, i);

      if (rind_get (owned, 0) == cell.x)
        {
          fitness = fmaxf (fitness, rind_get (owned, 1));
          overlap = fmaxf (overlap, rind_get (owned, 2));
        }
    }

  float strength = rind_lanes_max (overlap) / (rind_lanes_max (fitness) + 1e-30F);

  RIND_EACH (c, 1)
    rind_set (out, c, strength);
}

/* The true box that a cell should predict, with its class target for the score: 0 for background. */
RIND_BODY void
rind_cell_target_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow owned = rind_row (&call->in[0], cell.index);
  int owner = (int) fmaxf (rind_get (owned, 0), 0);
  float target = rind_get (owned, 1) * rind_get (rind_row_at (&call->in[2], cell.n, 0, owner), 0);

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, c == 4 ? target : rind_get (rind_row_at (&call->in[1], cell.n, 0, owner), c));
}

RIND_BODY const RindDetection *
rind_target_of (const RindCall *call, RindCell cell, float *total)
{
  *total = fmaxf (((const RindDetection *) call->in[2].data)->score, 1);
  return rind_detection (&call->in[1], cell.n, call->parameters.offset + cell.y * call->out.dims.w + cell.x);
}

/* Binary cross entropy. */
RIND_BODY void
rind_class_loss_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow logits = rind_row (&call->in[0], cell.index);
  float total, sum = 0;
  const RindDetection *target = rind_target_of (call, cell, &total);
  float factor = call->parameters.factors[0] / total;

  RIND_EACH (c, call->in[0].dims.c)
    {
      float x = rind_get (logits, c), goal = c == target->label ? target->score : 0;

      sum += factor * (rind_softplus (x) - goal * x);
      rind_set (out, c, factor * (rind_sigmoid (x) - goal));
    }
  sum = rind_lanes_sum (sum);
  RIND_EACH (c, 1)
    rind_set (out, call->in[0].dims.c, sum);
}

/* Complete IoU of boxes given as left, top, right and bottom, and its slope along each of A's sides. As in YOLOv8, the
 * weight of the aspect term counts as fixed. */
RIND_BODY float
rind_complete_iou (const float *a, const float *b, float *slopes)
{
  float size[2], shared[2], hull[2], apart[2];

  for (int c = 0; c < 2; c++)
    {
      size[c] = a[2 + c] - a[c];
      shared[c] = rind_overlap_along (a[c], a[2 + c], b[c], b[2 + c]);
      hull[c] = fmaxf (a[2 + c], b[2 + c]) - fminf (a[c], b[c]);
      apart[c] = (a[c] + a[2 + c] - b[c] - b[2 + c]) / 2;
    }

  float united = size[0] * size[1] + (b[2] - b[0]) * (b[3] - b[1]) - shared[0] * shared[1] + 1e-6F;
  float iou = shared[0] * shared[1] / united;
  float diagonal = hull[0] * hull[0] + hull[1] * hull[1] + 1e-6F;
  float distance = (apart[0] * apart[0] + apart[1] * apart[1]) / diagonal;
  float height = size[1] + 1e-3F;
  float tilt = (float) M_2_PI * (atanf (size[0] / height) - atanf ((b[2] - b[0]) / (b[3] - b[1] + 1e-3F)));
  float weight = tilt * tilt / (tilt * tilt + 1 - iou + 1e-6F);

  for (int side = 0; side < 4; side++)
    {
      int c = side % 2;
      float outwards = side < 2 ? -1 : 1;
      bool is_inner = outwards * (a[side] - b[side]) < 0;
      float d_shared = is_inner && shared[c] > 0 ? outwards * shared[1 - c] : 0;
      float d_iou = (d_shared - iou * (outwards * size[1 - c] - d_shared)) / united;
      float d_distance = (apart[c] - (is_inner ? 0 : distance * 2 * hull[c] * outwards)) / diagonal;
      float d_tilt = (float) M_2_PI * outwards * (c == 0 ? height : -size[0]) / (size[0] * size[0] + height * height);

      slopes[side] = d_iou - d_distance - weight * 2 * tilt * d_tilt;
    }
  return iou - distance - weight * tilt * tilt;
}

/* One minus the complete IoU, and the cross entropy of each side with the two bins around its true reach. */
RIND_BODY void
rind_box_loss_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow sides = rind_row (&call->in[0], cell.index);
  int n_bins = call->in[0].dims.c / 4, stride = call->parameters.window.stride;
  float total, box[4], slopes[4], entropy = 0;
  const RindDetection *target = rind_target_of (call, cell, &total);
  const float truth[4] = { target->x0, target->y0, target->x1, target->y1 };
  RindAnchor anchor = { 0, stride, 0, (cell.x + 0.5F) * stride, (cell.y + 0.5F) * stride };
  RindReach reaches[4];

  if (target->score <= 0)
    {
      RIND_EACH (c, call->out.dims.c)
        rind_set (out, c, 0);
      return;
    }
  for (int side = 0; side < 4; side++)
    {
      reaches[side] = rind_reach (sides, side, n_bins);
      box[side] = rind_side (anchor, side, reaches[side].mean);
    }

  float box_factor = call->parameters.factors[0] * target->score / total;
  float side_factor = call->parameters.factors[1] * target->score / total / 4;
  float iou = rind_complete_iou (box, truth, slopes);

  RIND_EACH (c, 4 * n_bins)
    {
      int side = c / n_bins, bin = c % n_bins;
      float step = side < 2 ? -stride : stride, log_share = rind_get (sides, c) - reaches[side].log_sum;
      float reach = fminf (fmaxf ((truth[side] - rind_side (anchor, side, 0)) / step, 0), n_bins - 1.01F);
      float goal = fmaxf (1 - fabsf (reach - bin), 0), share = rind_exp (log_share);

      entropy -= goal * log_share;
      rind_set (out, c,
                side_factor * (share - goal) - box_factor * slopes[side] * step * share * (bin - reaches[side].mean));
    }
  entropy = rind_lanes_sum (entropy);
  RIND_EACH (c, 2)
    rind_set (out, 4 * n_bins + c, c == 0 ? box_factor * (1 - iou) : side_factor * entropy);
}
