/* The bodies of the ops on contours. Points are in the view's pixels, and contours run clockwise on screen. */
#pragma once

#include "engine/backends/rows/rind-lanes.h"

#define RIND_FRAME_SIZE 2 /* the channel of a frame that follows its middle's x and y */

/* The size is the mean side of the bounding box, at least 8 pixels: the unit of all offsets. */
RIND_BODY void
rind_frame_row (const RindCall *call, RindCell cell, RindRow out)
{
  float left = -FLT_MAX, up = -FLT_MAX, right = -FLT_MAX, down = -FLT_MAX;

  RIND_EACH (vertex, call->in[0].dims.w)
    {
      RindRow point = rind_row_at (&call->in[0], cell.n, 0, vertex);

      left = fmaxf (left, -rind_get (point, 0));
      up = fmaxf (up, -rind_get (point, 1));
      right = fmaxf (right, rind_get (point, 0));
      down = fmaxf (down, rind_get (point, 1));
    }

  float x0 = -rind_lanes_max (left), y0 = -rind_lanes_max (up), x1 = rind_lanes_max (right), y1 = rind_lanes_max (down);

  RIND_EACH (c, 3)
    rind_set (out, c, c == 0 ? (x0 + x1) / 2 : c == 1 ? (y0 + y1) / 2 : fmaxf ((x1 - x0 + y1 - y0) / 2, 8));
}

RIND_BODY float
rind_pinned (const RindArray *pinned, RindCell cell)
{
  return pinned->data != NULL ? rind_get (rind_row (pinned, cell.index), 0) : 0;
}

/* What a snake is told of a vertex: where it is in its contour's frame, and whether a person put it there. */
RIND_BODY void
rind_place_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow point = rind_row (&call->in[0], cell.index), frame = rind_row (&call->in[1], cell.n);

  RIND_EACH (c, 3)
    rind_set (out, c,
              c < 2 ? 2 * (rind_get (point, c) - rind_get (frame, c)) / rind_get (frame, RIND_FRAME_SIZE)
                    : 4 * rind_pinned (&call->in[2], cell));
}

RIND_BODY float
rind_tanh (float x)
{
  return 2 * rind_sigmoid (2 * x) - 1;
}

RIND_BODY float
rind_arm_unit (const RindArray *frames, int n)
{
  return fmaxf (rind_get (rind_row (frames, n), RIND_FRAME_SIZE) / 32, 1);
}

/* DSConv's taps (StrawSnake eq. 2 and 3): the vertex, then four arms (+x, -x, +y, -y) of four. Each tap steps one unit
 * along its arm, and bends sideways by a learned amount that accumulates outwards. */
RIND_BODY void
rind_arms_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow point = rind_row_at (&call->in[0], cell.n, 0, cell.y), bends = rind_row_at (&call->in[2], cell.n, 0, cell.y);
  float unit = rind_arm_unit (&call->in[1], cell.n);
  int arm = cell.x > 0 ? (cell.x - 1) / 4 : 0, n_steps = cell.x - 4 * arm;
  float along = arm % 2 == 0 ? n_steps : -n_steps, sideways = 0;

  for (int step = 0; step < n_steps; step++)
    sideways += rind_tanh (rind_get (bends, 4 * arm + step));
  RIND_EACH (c, 2)
    rind_set (out, c, rind_get (point, c) + unit * (c == arm / 2 ? along : sideways));
}

/* Offsets are in eighths of the contour's size. Pinned vertices stay. */
RIND_BODY float
rind_offset_unit (const RindArray *frames, const RindArray *pinned, RindCell cell)
{
  return (1 - rind_pinned (pinned, cell)) * rind_get (rind_row (frames, cell.n), RIND_FRAME_SIZE) / 8;
}

RIND_BODY void
rind_move_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow point = rind_row (&call->in[0], cell.index), offset = rind_row (&call->in[2], cell.index);
  float unit = rind_offset_unit (&call->in[1], &call->in[3], cell);

  RIND_EACH (c, 2)
    rind_set (out, c, rind_get (point, c) + rind_get (offset, c) * unit);
}

/* A vertex's expected error in pixels, from the third channel of a snake's output. */
RIND_BODY void
rind_error_row (const RindCall *call, RindCell cell, RindRow out)
{
  float raw = rind_get (rind_row (&call->in[1], cell.index), 2);

  RIND_EACH (c, 1)
    rind_set (out, c, rind_softplus (raw) * rind_get (rind_row (&call->in[0], cell.n), RIND_FRAME_SIZE) / 32);
}

RIND_BODY float
rind_initial_radius (RindRow shape)
{
  return 24 * expf (fminf (fmaxf (rind_get (shape, 0), -3), 3));
}

/* The learned initial contour: a circle whose radius is the shape's first number, bent by the others. */
RIND_BODY void
rind_initial_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow centre = rind_row (&call->in[0], cell.n), shape = rind_row (&call->in[1], cell.n);
  float radius = rind_initial_radius (shape);
  float angle = cell.x * (2 * (float) M_PI / call->out.dims.w);

  RIND_EACH (c, 2)
    rind_set (out, c,
              rind_get (centre, c)
                  + radius * ((c == 0 ? sinf (angle) : -cosf (angle)) + rind_get (shape, 1 + 2 * cell.x + c) / 4));
}

/* A shape in a box, from the middle of its top, with as many points in each quarter. */
RIND_BODY void
rind_start_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow box = rind_row (&call->in[0], cell.n);
  float turn = 4.0F * cell.x / call->out.dims.w;

  RIND_EACH (c, 2)
    {
      /* On the diamond each coordinate is a triangle wave from -1 to 1, and x leads y by one side. */
      float wave = 1 - fabsf ((c == 0 ? (turn < 3 ? turn + 1 : turn - 3) : turn) - 2);

      if (call->parameters.offset == RIND_START_BOX)
        wave = fminf (fmaxf (2 * wave, -1), 1);
      else if (call->parameters.offset == RIND_START_ELLIPSE)
        wave = sinf (wave * (float) M_PI_2);
      rind_set (out, c, rind_get (box, c) + (wave + 1) / 2 * (rind_get (box, 2 + c) - rind_get (box, c)));
    }
}

/* StrawSnake's octagon: edges centred on the extreme points (top, right, bottom, left), 1/4 of the width or 1/3 of the
 * height long, and cut at the corners of their box. */
RIND_BODY void
rind_octagon_corners (const RindArray *extremes, int n, float corners[8][2])
{
  float low[2] = { FLT_MAX, FLT_MAX }, high[2] = { -FLT_MAX, -FLT_MAX };

  for (int corner = 0; corner < 8; corner++)
    for (int c = 0; c < 2; c++)
      {
        corners[corner][c] = rind_get (rind_row_at (extremes, n, 0, corner / 2), c);
        low[c] = fminf (low[c], corners[corner][c]);
        high[c] = fmaxf (high[c], corners[corner][c]);
      }
  for (int corner = 0; corner < 8; corner++)
    {
      int c = corner / 2 % 2;
      float reach = (high[c] - low[c]) / (c == 0 ? 8 : 6);
      bool goes_down = (corner % 2 == 0) == (corner < 4);

      corners[corner][c] =
          goes_down ? fmaxf (corners[corner][c] - reach, low[c]) : fminf (corners[corner][c] + reach, high[c]);
    }
}

/* Points evenly spaced along the octagon. */
RIND_BODY void
rind_octagon_row (const RindCall *call, RindCell cell, RindRow out)
{
  float corners[8][2], lengths[8], perimeter = 0;
  int edge = 0;

  rind_octagon_corners (&call->in[0], cell.n, corners);
  for (int i = 0; i < 8; i++)
    {
      float dx = corners[(i + 1) % 8][0] - corners[i][0], dy = corners[(i + 1) % 8][1] - corners[i][1];

      lengths[i] = fmaxf (sqrtf (dx * dx + dy * dy), 1e-6F);
      perimeter += lengths[i];
    }

  float left = perimeter * cell.x / call->out.dims.w;

  for (; edge < 7 && left >= lengths[edge]; edge++)
    left -= lengths[edge];
  RIND_EACH (c, 2)
    rind_set (out, c, corners[edge][c] + left / lengths[edge] * (corners[(edge + 1) % 8][c] - corners[edge][c]));
}
