/* The bodies of the gradients of the ops on maps. */
#pragma once

#include "engine/backends/rows/rind-map-rows.h"

RIND_BODY void
rind_shrink_row (const RindCall *call, RindCell cell, RindRow out)
{
  const RindArray *dy = &call->in[0];
  int height = dy->dims.h / call->out.dims.h, width = dy->dims.w / call->out.dims.w;

  rind_clear_row (out, dy->dims.c);
  for (int y = cell.y * height; y < (cell.y + 1) * height; y++)
    for (int x = cell.x * width; x < (cell.x + 1) * width; x++)
      rind_add_row (rind_row_at (dy, cell.n, y, x), 1, out, dy->dims.c);
}

RIND_BODY void
rind_widen_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow dy = rind_row (&call->in[0], cell.index);
  int first = call->parameters.offset, end = first + call->in[0].dims.c;

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, c >= first && c < end ? rind_get (dy, c - first) : 0);
}

/* The first of equal values wins, so that a plateau passes its gradient on only once. */
RIND_BODY void
rind_argmax_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindDims dims = call->in[0].dims;
  RindSpan rows = rind_window_span (call->parameters.window, call->parameters.window.height, cell.y, dims.h);
  RindSpan columns = rind_window_span (call->parameters.window, call->parameters.window.width, cell.x, dims.w);

  RIND_EACH (c, dims.c)
    {
      float top = -FLT_MAX, source = 0;

      for (int y = rows.first; y < rows.end; y++)
        for (int x = columns.first; x < columns.end; x++)
          {
            float value = rind_get (rind_row_at (&call->in[0], cell.n, y, x), c);

            source = value > top ? y * dims.w + x : source;
            top = fmaxf (top, value);
          }
      rind_set (out, c, source);
    }
}

/* The windows of SIZE along one axis that hold position AT. */
RIND_BODY RindSpan
rind_windows_over (RindWindow window, int size, int at, int n_windows)
{
  int before = at + window.pad - size, end = (at + window.pad) / window.stride + 1;
  RindSpan span = { before < 0 ? 0 : before / window.stride + 1, end < n_windows ? end : n_windows };

  return span;
}

RIND_BODY void
rind_unpool_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindDims dims = call->in[0].dims;
  RindSpan rows = rind_windows_over (call->parameters.window, call->parameters.window.height, cell.y, dims.h);
  RindSpan columns = rind_windows_over (call->parameters.window, call->parameters.window.width, cell.x, dims.w);
  float own = cell.y * call->out.dims.w + cell.x;

  rind_clear_row (out, dims.c);
  for (int y = rows.first; y < rows.end; y++)
    for (int x = columns.first; x < columns.end; x++)
      {
        RindRow dy = rind_row_at (&call->in[0], cell.n, y, x), sources = rind_row_at (&call->in[1], cell.n, y, x);

        RIND_EACH (c, dims.c)
          rind_set (out, c, rind_get (out, c) + (rind_get (sources, c) == own) * rind_get (dy, c));
      }
}

RIND_BODY void
rind_activate_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow dy = rind_row (&call->in[0], cell.index), kept = rind_row (&call->in[1], cell.index);

  if (call->parameters.activation == RIND_RELU)
    RIND_EACH (c, call->out.dims.c)
      rind_set (out, c, (rind_get (kept, c) > 0) * rind_get (dy, c));
  else if (call->parameters.activation == RIND_SIGMOID)
    RIND_EACH (c, call->out.dims.c)
      rind_set (out, c, rind_get (dy, c) * rind_get (kept, c) * (1 - rind_get (kept, c)));
  else
    RIND_EACH (c, call->out.dims.c)
      {
        float x = rind_get (kept, c), gate = rind_sigmoid (x);

        rind_set (out, c, rind_get (dy, c) * gate * (1 + x * (1 - gate)));
      }
}

RIND_BODY void
rind_batch_norm_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow dy = rind_row (&call->in[0], cell.index), x = rind_row (&call->in[1], cell.index);
  const float *gain = (const float *) call->in[2].data, *mean = (const float *) call->in[3].data;
  const float *variance = (const float *) call->in[4].data, *totals = (const float *) call->in[5].data;
  int n_channels = call->out.dims.c;
  float share = 1.0F / (call->out.dims.n * call->out.dims.h * call->out.dims.w);

  RIND_EACH (c, n_channels)
    {
      float scale = 1 / sqrtf (variance[c] + RIND_NORM_EPSILON), through_statistics = 0;

      if (totals != NULL)
        through_statistics =
            totals[c] + (rind_get (x, c) - mean[c]) * scale * scale * (totals[n_channels + c] - mean[c] * totals[c]);
      rind_set (out, c, gain[c] * scale * (rind_get (dy, c) - share * through_statistics));
    }
}

/* The statistics are vectors, as one row or as one channel. */
RIND_BODY void
rind_gain_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  const float *mean = (const float *) call->in[0].data, *variance = (const float *) call->in[1].data;
  const float *sums = (const float *) call->in[2].data, *products = sums + call->in[2].dims.c / 2;

  RIND_EACH (c, call->out.dims.c)
    {
      int i = cell.index + c;

      rind_set (out, c, (products[i] - mean[i] * sums[i]) / sqrtf (variance[i] + RIND_NORM_EPSILON));
    }
}

RIND_BODY void
rind_layer_norm_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow dy = rind_row (&call->in[0], cell.index), x = rind_row (&call->in[1], cell.index);
  const float *gain = (const float *) call->in[2].data;
  int n_channels = call->out.dims.c;
  float mean, scale = rind_row_moments (x, n_channels, &mean), shift = 0, stretch = 0;

  RIND_EACH (c, n_channels)
    {
      shift += rind_get (dy, c) * gain[c];
      stretch += rind_get (dy, c) * gain[c] * (rind_get (x, c) - mean);
    }
  shift = rind_lanes_sum (shift) / n_channels;
  stretch = rind_lanes_sum (stretch) / n_channels * scale * scale;
  RIND_EACH (c, n_channels)
    rind_set (out, c, scale * (rind_get (dy, c) * gain[c] - shift - (rind_get (x, c) - mean) * stretch));
}

RIND_BODY void
rind_softmax_gradient_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow dy = rind_row (&call->in[0], cell.index), y = rind_row (&call->in[1], cell.index);
  float mean = 0, factor = call->parameters.factors[0];

  RIND_EACH (c, call->out.dims.c)
    mean += rind_get (dy, c) * rind_get (y, c);
  mean = rind_lanes_sum (mean);
  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, factor * rind_get (y, c) * (rind_get (dy, c) - mean));
}
