/* The bodies of the ops on weights and statistics. All their outputs are in fp32. */
#pragma once

#include "engine/backends/rows/rind-map-rows.h"

/* Keeps the moments clear of denormal numbers, which are slow, and whose vectorised square root is not a number. */
#define RIND_LEAST_MOMENT 1e-30F

/* A batch norm with fixed statistics, moved into the convolution before it. */
RIND_BODY void
rind_fold_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow in = rind_row (&call->in[0], cell.index);
  const float *gain = (const float *) call->in[1].data, *variance = (const float *) call->in[2].data;
  const float *mean = (const float *) call->in[3].data;
  float scale = gain[cell.n] / sqrtf (variance[cell.n] + RIND_NORM_EPSILON);
  float factor = mean != NULL ? 1 : scale, shift = mean != NULL ? mean[cell.n] * scale : 0;

  RIND_EACH (c, call->out.dims.c)
    rind_set (out, c, rind_get (in, c) * factor - shift);
}

RIND_BODY void
rind_total_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindDims dims = call->in[0].dims;
  int64_t n_rows = dims.n * dims.h * dims.w;
  RindRow products = { (float *) out.data + dims.c, RIND_FLOAT32 };

  rind_clear_row (out, dims.c);
  if (call->in[1].data != NULL)
    rind_clear_row (products, dims.c);
  for (int i = n_rows * cell.n / call->out.dims.n, end = n_rows * (cell.n + 1) / call->out.dims.n; i < end; i++)
    {
      RindRow a = rind_row (&call->in[0], i);

      rind_add_row (a, 1, out, dims.c);
      if (call->in[1].data == NULL)
        continue;

      RindRow b = rind_row (&call->in[1], i);

      RIND_EACH (c, dims.c)
        rind_set (products, c, rind_get (products, c) + rind_get (a, c) * rind_get (b, c));
    }
}

/* The batch's means, and beside them its variances. The running ones move a tenth of the way towards them. */
RIND_BODY void
rind_moments_row (const RindCall *call, RindCell cell, RindRow out)
{
  RindRow totals = rind_row (&call->in[0], 0);
  float *running_mean = (float *) call->in[1].data, *running_variance = (float *) call->in[2].data;
  int n_channels = call->out.dims.c / 2;
  float count = call->parameters.offset;

  RIND_EACH (c, n_channels)
    {
      float mean = rind_get (totals, c) / count,
            variance = fmaxf (rind_get (totals, n_channels + c) / count - mean * mean, 0);

      rind_set (out, c, mean);
      rind_set (out, n_channels + c, variance);
      running_mean[c] += 0.1F * (mean - running_mean[c]);
      running_variance[c] += 0.1F * (variance * count / fmaxf (count - 1, 1) - running_variance[c]);
    }
}

RIND_BODY void
rind_adamw_row (const RindCall *call, RindCell cell, RindRow average)
{
  RindRow weights = rind_row (&call->in[0], cell.index), gradients = rind_row (&call->in[1], cell.index);
  RindRow first = rind_row (&call->in[2], cell.index), second = rind_row (&call->in[3], cell.index);
  RindStepSettings step = *(const RindStepSettings *) call->in[5].data;
  float clip = fminf (step.most_norm / (sqrtf (rind_get (rind_row (&call->in[4], 0), 0)) + 1e-6F), 1);
  float kept = cell.index < call->parameters.offset ? 1 - step.rate * step.decay : 1;

  RIND_EACH (c, call->out.dims.c)
    {
      float gradient = clip * rind_get (gradients, c);
      float mean = step.first_beta * rind_get (first, c) + (1 - step.first_beta) * gradient;
      float square = fmaxf (step.second_beta * rind_get (second, c) + (1 - step.second_beta) * gradient * gradient,
                            RIND_LEAST_MOMENT);
      float weight = kept * rind_get (weights, c)
                     - step.rate * mean * step.first_correction / (sqrtf (square * step.second_correction) + 1e-8F);

      rind_set (first, c, fabsf (mean) > RIND_LEAST_MOMENT ? mean : 0);
      rind_set (second, c, square);
      rind_set (weights, c, weight);
      rind_set (average, c, rind_get (average, c) + step.average_share * (weight - rind_get (average, c)));
    }
}
