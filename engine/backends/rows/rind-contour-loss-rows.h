/* The bodies of the contours' losses and of what they aim at. A true contour's "units" are its size and its weight. */
#pragma once

#include "engine/backends/rows/rind-map-rows.h"

typedef struct
{
  float x, y;
} RindVertex;

RIND_BODY RindVertex
rind_vertex (const RindArray *contours, int n, int index)
{
  RindRow row = rind_row_around (contours, n, index);
  RindVertex vertex = { rind_get (row, 0), rind_get (row, 1) };

  return vertex;
}

RIND_BODY float
rind_squared_distance (RindVertex a, RindVertex b)
{
  return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* The contour, renumbered by the cyclic shift that brings it closest to the guide. */
RIND_BODY void
rind_align_row (const RindCall *call, RindCell cell, RindRow out)
{
  int n_vertices = call->in[0].dims.w, best = 0;
  float least = FLT_MAX;

  RIND_EACH_IN_TURN (shift, n_vertices)
    {
      float sum = 0;

      for (int i = 0; i < n_vertices; i++)
        sum += rind_squared_distance (rind_vertex (&call->in[0], cell.n, i + shift),
                                      rind_vertex (&call->in[1], cell.n, i));
      best = sum < least ? shift : best;
      least = fminf (least, sum);
    }
  best = rind_lanes_best (-least, best);
  RIND_EACH (c, 2 * n_vertices)
    rind_set (out, c, rind_get (rind_row_around (&call->in[0], cell.n, c / 2 + best), c % 2));
}

/* The point of edge EDGE that is nearest to POINT. */
RIND_BODY RindVertex
rind_foot (const RindArray *contours, int n, int edge, RindVertex point)
{
  RindVertex a = rind_vertex (contours, n, edge), b = rind_vertex (contours, n, edge + 1);
  float along =
      ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / fmaxf (rind_squared_distance (a, b), 1e-9F);
  float fraction = fminf (fmaxf (along, 0), 1);
  RindVertex foot = { a.x + fraction * (b.x - a.x), a.y + fraction * (b.y - a.y) };

  return foot;
}

RIND_BODY void
rind_nearest_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindArray *contours = &call->in[1];
  RindVertex point = rind_vertex (&call->in[0], cell.n, cell.x);
  float to_edge = FLT_MAX, to_vertex = FLT_MAX;
  int edge = 0, vertex = 0;

  RIND_EACH_IN_TURN (i, contours->dims.w)
    {
      float to_this_edge = rind_squared_distance (point, rind_foot (contours, cell.n, i, point));
      float to_this_vertex = rind_squared_distance (point, rind_vertex (contours, cell.n, i));

      edge = to_this_edge < to_edge ? i : edge;
      vertex = to_this_vertex < to_vertex ? i : vertex;
      to_edge = fminf (to_edge, to_this_edge);
      to_vertex = fminf (to_vertex, to_this_vertex);
    }
  vertex = rind_lanes_best (-to_vertex, vertex);

  RindVertex foot = rind_foot (contours, cell.n, rind_lanes_best (-to_edge, edge), point);

  RIND_EACH (c, 3)
    rind_set (out, c, c == 0 ? foot.x : c == 1 ? foot.y : vertex);
}

/* Imitates a person who drags one of the worst vertices onto the truth, and its neighbours along. STATE is the row so
 * far. DRAWS has a number for each vertex, which perturbs the choice, and then one for the drag's reach. */
RIND_BODY void
rind_drag (const RindCall *call, int n, const float *draws, float *state)
{
  int n_vertices = call->in[0].dims.w, pin = 0;
  float worst = -1, gap_x = 0, gap_y = 0;

  RIND_EACH_IN_TURN (i, n_vertices)
    {
      const float *vertex = state + RIND_PIN_CHANNELS * i;
      RindVertex at = { vertex[0], vertex[1] }, goal = rind_vertex (&call->in[1], n, i);
      float badness = sqrtf (rind_squared_distance (at, goal)) * vertex[3] * (0.5F + draws[i]);

      if (badness > worst)
        {
          worst = badness;
          pin = i;
          gap_x = goal.x - at.x;
          gap_y = goal.y - at.y;
        }
    }

  int own = pin;

  pin = rind_lanes_best (worst, own);

  bool is_mine = worst >= 0 && own == pin;

  gap_x = rind_lanes_sum (is_mine ? gap_x : 0);
  gap_y = rind_lanes_sum (is_mine ? gap_y : 0);
  RIND_EACH (i, n_vertices)
    {
      float *vertex = state + RIND_PIN_CHANNELS * i;
      int steps = (i - pin + n_vertices + n_vertices / 2) % n_vertices - n_vertices / 2;
      float apart = steps / (2 + 10 * draws[n_vertices]), pull = rind_exp (-apart * apart / 2) * vertex[3];

      vertex[0] += pull * gap_x;
      vertex[1] += pull * gap_y;
      vertex[2] = i == pin && pull > 0.9F ? 1 : vertex[2];
      vertex[3] *= 1 - pull;
    }
}

/* A contour's first draw is its luck: 30%, 15% and 8% of the contours get a first, second and third pin. */
RIND_BODY void
rind_pin_row (const RindCall *call, RindCell cell, RindRow out)
{
  const float *draws = (const float *) rind_row (&call->in[2], cell.n).data;
  int n_vertices = call->in[0].dims.w;

  RIND_EACH (i, n_vertices)
    for (int c = 0; c < RIND_PIN_CHANNELS; c++)
      rind_set (out, RIND_PIN_CHANNELS * i + c, c < 2 ? rind_get (rind_row_at (&call->in[0], cell.n, 0, i), c) : c - 2);
  for (int pin = 0; pin < RIND_N_PINS && draws[0] < (pin == 0 ? 0.3F : pin == 1 ? 0.15F : 0.08F); pin++)
    rind_drag (call, cell.n, draws + 1 + pin * (n_vertices + 1), (float *) out.data);
}

/* Adds WEIGHT times the smooth L1 of GAP / UNIT to *LOSS, and returns its slope along GAP. */
RIND_BODY float
rind_smooth_l1 (float gap, float unit, float knee, float weight, float *loss)
{
  float x = gap / unit;

  *loss += weight * (fabsf (x) < knee ? x * x / (2 * knee) : fabsf (x) - knee / 2);
  return weight * fminf (fmaxf (x / knee, -1), 1) / unit;
}

/* Adds the loss of one point to SUMS: its slopes along x and y, and its value. Errors are in 32nds of the contour's
 * size, so that small and large fruit weigh alike. */
RIND_BODY void
rind_add_point_loss (RindVertex point, RindVertex goal, RindRow units, float weight, float *sums)
{
  float unit = fmaxf (rind_get (units, 0), 16) / 32;

  sums[0] += rind_smooth_l1 (point.x - goal.x, unit, 0.25F, weight / 2, &sums[2]);
  sums[1] += rind_smooth_l1 (point.y - goal.y, unit, 0.25F, weight / 2, &sums[2]);
}

RIND_BODY void
rind_point_loss_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow units = rind_row (&call->in[2], cell.n);
  float sums[3] = { 0 }, weight = call->parameters.factors[0] * rind_get (units, 1) / call->out.dims.w;

  rind_add_point_loss (rind_vertex (&call->in[0], cell.n, cell.x), rind_vertex (&call->in[1], cell.n, cell.x), units,
                       weight, sums);
  RIND_EACH (c, 3)
    rind_set (out, c, sums[c]);
}

/* Each key vertex of the truth pulls the vertex that was nearest to it (green-fruit eq. 13 and 14). */
RIND_BODY void
rind_key_loss_row (const RindCall *call, RindCell cell, RindRow out)
{
  float sums[3] = { 0 };

  for (int i = 0; i < call->in[1].dims.w; i++)
    if (rind_get (rind_row_at (&call->in[3], cell.n, 0, i), 2) == cell.x)
      rind_add_point_loss (rind_vertex (&call->in[0], cell.n, cell.x), rind_vertex (&call->in[1], cell.n, i),
                           rind_row (&call->in[2], cell.n),
                           call->parameters.factors[0] * rind_get (rind_row_at (&call->in[4], cell.n, 0, i), 0), sums);
  RIND_EACH (c, 3)
    rind_set (out, c, sums[c]);
}

/* Teaches each vertex its own distance from the truth. */
RIND_BODY void
rind_error_loss_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow units = rind_row (&call->in[2], cell.n);
  float distance = sqrtf (
      rind_squared_distance (rind_vertex (&call->in[1], cell.n, cell.x), rind_vertex (&call->in[3], cell.n, cell.x)));
  float loss = 0, weight = call->parameters.factors[0] * rind_get (units, 1) / call->out.dims.w;
  float slope = rind_smooth_l1 (rind_get (rind_row (&call->in[0], cell.index), 0) - distance, rind_get (units, 0) / 32,
                                1, weight, &loss);

  RIND_EACH (c, 2)
    rind_set (out, c, c == 0 ? slope : loss);
}
