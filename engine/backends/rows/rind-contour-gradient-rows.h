/* The bodies of the gradients of the ops on contours. */
#pragma once

#include "engine/backends/rows/rind-contour-rows.h"
#include "engine/backends/rows/rind-map-rows.h"

RIND_BODY void
rind_unwrap_row (const RindCall *call, RindCell cell, RindRow out)
{
  int n_vertices = call->out.dims.w, first = (cell.x + call->parameters.offset) % n_vertices;

  rind_copy_row (rind_row_at (&call->in[0], cell.n, 0, first), out, call->out.dims.c);
  for (int x = first + n_vertices; x < call->in[0].dims.w; x += n_vertices)
    rind_add_row (rind_row_at (&call->in[0], cell.n, 0, x), 1, out, call->out.dims.c);
}

/* Each band of the map gathers from the points that touch it, so no two rows write one place and the order is fixed. */
RIND_BODY void
rind_scatter_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindArray *dy = &call->in[0];
  int n_channels = dy->dims.c, width = call->out.dims.c / RIND_BAND_HEIGHT / n_channels;
  int n_points = dy->dims.h * dy->dims.w;
  RindArray band = { out.data, RIND_FLOAT32, { 1, RIND_BAND_HEIGHT, width, n_channels }, n_channels };

  for (int i = 0; i < RIND_BAND_HEIGHT * width; i++)
    rind_clear_row (rind_row (&band, i), n_channels);
  for (int contour = 0; contour < dy->dims.n; contour++)
    for (int i = contour * n_points; rind_owner (&call->in[2], contour) == cell.n && i < (contour + 1) * n_points; i++)
      {
        RindRow point = rind_row (&call->in[1], i);
        float right, down;
        int y = rind_cell_before (rind_get (point, 1), call->out.dims.w * RIND_BAND_HEIGHT, &down)
                - cell.x * RIND_BAND_HEIGHT;

        for (int line = y > 0 ? y : 0; line <= y + 1 && line < RIND_BAND_HEIGHT; line++)
          {
            int x = rind_cell_before (rind_get (point, 0), width, &right);
            float share = line == y ? 1 - down : down;

            rind_add_row (rind_row (dy, i), share * (1 - right), rind_row_at (&band, 0, line, x), n_channels);
            rind_add_row (rind_row (dy, i), share * right, rind_row_at (&band, 0, line, x + 1), n_channels);
          }
      }
}

/* How a sample changes as its point moves. Past the map's edge it does not. */
RIND_BODY void
rind_point_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindArray *map = &call->in[2];
  RindRow point = rind_row (&call->in[0], cell.index), dy = rind_row (&call->in[1], cell.index);
  RindQuad quad = rind_quad (map, rind_owner (&call->in[3], cell.n), point);
  float along_x = 0, along_y = 0;

  RIND_EACH (c, map->dims.c)
    {
      along_x += rind_get (dy, c)
                 * (rind_mix (quad.north_east, quad.south_east, c, quad.down)
                    - rind_mix (quad.north_west, quad.south_west, c, quad.down));
      along_y += rind_get (dy, c)
                 * (rind_mix (quad.south_west, quad.south_east, c, quad.right)
                    - rind_mix (quad.north_west, quad.north_east, c, quad.right));
    }
  along_x = rind_lanes_sum (along_x);
  along_y = rind_lanes_sum (along_y);
  RIND_EACH (c, 2)
    {
      float at = rind_get (point, c) / RIND_MAP_STRIDE;
      bool is_inside = at > 0.5F && at < (c == 0 ? map->dims.w : map->dims.h) - 0.5F;

      rind_set (out, c, is_inside ? (c == 0 ? along_x : along_y) / RIND_MAP_STRIDE : 0);
    }
}

/* A bend moves its own tap and all those further out on its arm. */
RIND_BODY void
rind_arms_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  RIND_EACH (c, call->out.dims.c)
    {
      int arm = c / 4;
      float sum = 0, bend = rind_tanh (rind_get (rind_row (&call->in[0], cell.index), c));

      for (int tap = c + 1; tap <= 4 * arm + 4; tap++)
        sum += rind_get (rind_row_at (&call->in[1], cell.n, cell.x, tap), 1 - arm / 2);
      rind_set (out, c, sum * rind_arm_unit (&call->in[2], cell.n) * (1 - bend * bend));
    }
}

RIND_BODY void
rind_move_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  float unit = rind_offset_unit (&call->in[2], &call->in[3], cell);

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, c < 2 ? rind_get (rind_row (&call->in[1], cell.index), c) * unit : 0);
}

RIND_BODY void
rind_error_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  float slope = rind_sigmoid (rind_get (rind_row (&call->in[0], cell.index), 2))
                * rind_get (rind_row (&call->in[2], cell.n), RIND_FRAME_SIZE) / 32;

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, c == 2 ? rind_get (rind_row (&call->in[1], cell.index), 0) * slope : 0);
}

RIND_BODY void
rind_initial_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow shape = rind_row (&call->in[0], cell.n), centre = rind_row (&call->in[2], cell.n);
  float radius = rind_initial_radius (shape), outwards = 0;

  RIND_EACH (i, call->out.dims.c - 1)
    {
      float dy = rind_get (rind_row_at (&call->in[1], cell.n, 0, i / 2), i % 2);

      outwards += dy * (rind_get (rind_row_at (&call->in[3], cell.n, 0, i / 2), i % 2) - rind_get (centre, i % 2));
      rind_set (out, 1 + i, dy * radius / 4);
    }
  outwards = rind_lanes_sum (outwards);
  RIND_EACH (c, 1)
    rind_set (out, c, fabsf (rind_get (shape, 0)) <= 3 ? outwards : 0);
}
