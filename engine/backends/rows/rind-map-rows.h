/* The bodies of the ops on maps of features. */
#pragma once

#include <float.h>

#include "engine/backends/rows/rind-lanes.h"

/* With ImageNet's statistics. */
RIND_BODY void
rind_normalise_row (const RindCall *call, RindCell cell, RindRow out)
{
  const uint8_t *pixel = (const uint8_t *) call->in[0].data + 3 * (size_t) cell.index;

  RIND_EACH (c, 3)
    rind_set (out, c,
              c == 0   ? (pixel[0] - 123.675F) / 58.395F
              : c == 1 ? (pixel[1] - 116.28F) / 57.12F
                       : (pixel[2] - 103.53F) / 57.375F);
}

RIND_BODY void
rind_copy_row (RindRow in, RindRow out, int n_channels)
{
  RIND_EACH (c, n_channels)
    rind_set (out, c, rind_get (in, c));
}

RIND_BODY void
rind_sum_row (const RindCall *call, RindCell cell, RindRow out)
{
  for (int i = 0; i < call->n_inputs; i++)
    {
      RindRow term = rind_row_under (call, i, cell);
      float factor = call->parameters.factors[i];

      RIND_EACH (c, call->out.dims.c)
        rind_set (out, c, (i > 0 ? rind_get (out, c) : 0) + factor * rind_get (term, c));
    }
}

RIND_BODY void
rind_multiply_add_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow a = rind_row_under (call, 0, cell), b = rind_row_under (call, 1, cell),
          added = rind_row_under (call, 2, cell);
  bool is_scalar = call->in[1].dims.c == 1;
  float scalar = rind_get (b, 0);

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, rind_get (a, c) * (is_scalar ? scalar : rind_get (b, c)) + rind_get (added, c));
}

/* One loop for each activation, so that each is vectorised. */
RIND_BODY void
rind_activate_row (RindActivation activation, RindRow in, RindRow out, int n_channels)
{
  if (activation == RIND_RELU)
    RIND_EACH (c, n_channels)
      rind_set (out, c, rind_activate (RIND_RELU, rind_get (in, c)));
  else if (activation == RIND_SILU)
    RIND_EACH (c, n_channels)
      rind_set (out, c, rind_activate (RIND_SILU, rind_get (in, c)));
  else if (activation == RIND_SIGMOID)
    RIND_EACH (c, n_channels)
      rind_set (out, c, rind_activate (RIND_SIGMOID, rind_get (in, c)));
  else if (in.data != out.data)
    rind_copy_row (in, out, n_channels);
}

RIND_BODY void
rind_batch_norm_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow in = rind_row (&call->in[0], cell.index);
  const float *gain = (const float *) call->in[1].data, *bias = (const float *) call->in[2].data;
  const float *mean = (const float *) call->in[3].data, *variance = (const float *) call->in[4].data;

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, (rind_get (in, c) - mean[c]) / sqrtf (variance[c] + RIND_NORM_EPSILON) * gain[c] + bias[c]);
}

RIND_BODY void
rind_layer_norm_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow in = rind_row (&call->in[0], cell.index);
  const float *gain = (const float *) call->in[1].data, *bias = (const float *) call->in[2].data;
  int n_channels = call->out.dims.c;
  float sum = 0, squares = 0;

  RIND_EACH (c, n_channels)
    sum += rind_get (in, c);

  float mean = rind_lanes_sum (sum) / n_channels;

  RIND_EACH (c, n_channels)
    squares += (rind_get (in, c) - mean) * (rind_get (in, c) - mean);

  float scale = 1 / sqrtf (rind_lanes_sum (squares) / n_channels + RIND_NORM_EPSILON);

  RIND_EACH (c, n_channels)
    rind_set (out, c, (rind_get (in, c) - mean) * scale * gain[c] + bias[c]);
  rind_activate_row (call->parameters.activation, out, out, n_channels);
}

RIND_BODY void
rind_softmax_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow in = rind_row (&call->in[0], cell.index);
  float factor = call->parameters.factors[0], top = -FLT_MAX, sum = 0;

  RIND_EACH (c, call->out.dims.c)
    top = fmaxf (top, rind_get (in, c));
  top = rind_lanes_max (top);

  /* The floor keeps the shares clear of denormal numbers, which are slow. */
  RIND_EACH (c, call->out.dims.c)
    {
      float share = expf (fmaxf ((rind_get (in, c) - top) * factor, -40));

      rind_set (out, c, share);
      sum += share;
    }

  float scale = 1 / rind_lanes_sum (sum);

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, rind_get (out, c) * scale);
}

RIND_BODY void
rind_max_pool_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindWindow window = call->parameters.window;
  RindDims dims = call->in[0].dims;
  int top = cell.y * window.stride - window.pad, left = cell.x * window.stride - window.pad;
  int y0 = top > 0 ? top : 0, x0 = left > 0 ? left : 0;

  rind_copy_row (rind_row_at (&call->in[0], cell.n, y0, x0), out, dims.c);
  for (int y = y0; y < top + window.height && y < dims.h; y++)
    for (int x = x0; x < left + window.width && x < dims.w; x++)
      {
        RindRow in = rind_row_at (&call->in[0], cell.n, y, x);

        RIND_EACH (c, dims.c)
          rind_set (out, c, fmaxf (rind_get (out, c), rind_get (in, c)));
      }
}

RIND_BODY void
rind_mean_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindDims dims = call->in[0].dims;

  RIND_EACH (c, dims.c)
    {
      float sum = 0;

      for (int x = 0; x < dims.w; x++)
        sum += rind_get (rind_row_at (&call->in[0], cell.n, 0, x), c);
      rind_set (out, c, sum / dims.w);
    }
}

/* Row X of a closed contour, where X may be up to one turn outside it. */
RIND_BODY RindRow
rind_row_around (const RindArray *array, int n, int x)
{
  return rind_row_at (array, n, 0, x < 0 ? x + array->dims.w : x >= array->dims.w ? x - array->dims.w : x);
}

/* CycleMLP's gather. */
RIND_BODY void
rind_cycle_row (const RindCall *call, RindCell cell, RindRow out)
{
  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c,
              rind_get (rind_row_around (&call->in[0], cell.n, cell.x + (c % 7 - 3) * call->parameters.offset), c));
}

/* The cell before POSITION on an axis of LENGTH cells, and how far past it POSITION is. A position that is not a
 * number, as a damaged model gives, still reads inside the map. */
RIND_BODY int
rind_cell_before (float position, int length, float *fraction)
{
  float at = fminf (fmaxf (position / RIND_MAP_STRIDE - 0.5F, 0), length - 1);
  unsigned cell = (int) at;

  cell = cell < length - 2U ? cell : length - 2U;
  *fraction = at - (int) cell;
  return cell;
}

/* Bilinear, clamped to the map's edge. */
RIND_BODY void
rind_sample_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindArray *map = &call->in[0];
  RindRow point = rind_row (&call->in[1], cell.index);
  float right, down;
  int x = rind_cell_before (rind_get (point, 0), map->dims.w, &right);
  int y = rind_cell_before (rind_get (point, 1), map->dims.h, &down);
  RindRow north_west = rind_row_at (map, 0, y, x), north_east = rind_row_at (map, 0, y, x + 1);
  RindRow south_west = rind_row_at (map, 0, y + 1, x), south_east = rind_row_at (map, 0, y + 1, x + 1);

  RIND_EACH (c, map->dims.c)
    rind_set (out, c,
              (1 - down) * ((1 - right) * rind_get (north_west, c) + right * rind_get (north_east, c))
                  + down * ((1 - right) * rind_get (south_west, c) + right * rind_get (south_east, c)));
}

/* The mean of a distribution over 0, 1, 2 and so on, given by N_BINS logits from FIRST on. */
RIND_BODY float
rind_expected_bin (RindRow logits, int first, int n_bins)
{
  float top = -FLT_MAX, sum = 0, moment = 0;

  for (int bin = 0; bin < n_bins; bin++)
    top = fmaxf (top, rind_get (logits, first + bin));
  for (int bin = 0; bin < n_bins; bin++)
    {
      float share = expf (fmaxf (rind_get (logits, first + bin) - top, -40));

      sum += share;
      moment += share * bin;
    }
  return moment / sum;
}

/* YOLOv8's head: a cell's box from the distributions of its four sides, and its best class. The levels' strides are
 * 8, 16 and 32. */
RIND_BODY void
rind_detect_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindArray *level = call->in;
  int index = cell.x, stride = 8, best = 0;

  for (; index >= level->dims.h * level->dims.w; level += 2, stride *= 2)
    index -= level->dims.h * level->dims.w;

  RindCell at = rind_cell (level->dims, index);
  RindRow sides = rind_row (&level[0], index), logits = rind_row (&level[1], index);
  int n_bins = level->dims.c / 4;

  for (int label = 1; label < level[1].dims.c; label++)
    best = rind_get (logits, label) > rind_get (logits, best) ? label : best;
  RIND_EACH (side, 4)
    {
      float reach = rind_expected_bin (sides, side * n_bins, n_bins);

      rind_set (out, side, ((side % 2 == 0 ? at.x : at.y) + 0.5F + (side < 2 ? -reach : reach)) * stride);
    }
  RIND_EACH (c, 2)
    rind_set (out, 4 + c, c == 0 ? rind_sigmoid (rind_get (logits, best)) : best);
}
