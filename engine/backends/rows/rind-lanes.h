/* What lets one body of an op serve the host and the GPU. A body computes one row of its output. On the GPU the 32
 * lanes of a warp share the row's channels; on the host there is one lane, and the compiler vectorises its loops.
 *
 * Define RIND_ONLY_FLOAT32 first where maps are never of another type. */
#pragma once

#include <math.h>
#include <stdint.h>

#include "engine/graph/rind-call.h"

#ifdef __CUDACC__
#include <cuda_fp16.h>
#define RIND_BODY static __device__ __forceinline__
#define RIND_N_LANES 32
#define RIND_EACH(i, count) for (int i = threadIdx.x % RIND_N_LANES; i < (count); i += RIND_N_LANES)
typedef __half RindHalf;

RIND_BODY float
rind_lanes_sum (float value)
{
  for (int apart = RIND_N_LANES / 2; apart > 0; apart /= 2)
    value += __shfl_xor_sync (~0U, value, apart);
  return value;
}

RIND_BODY float
rind_lanes_max (float value)
{
  for (int apart = RIND_N_LANES / 2; apart > 0; apart /= 2)
    value = fmaxf (value, __shfl_xor_sync (~0U, value, apart));
  return value;
}

#else
#define RIND_BODY static inline __attribute__ ((always_inline))
#define rind_lanes_sum(value) (value)
#define rind_lanes_max(value) (value)
#ifdef __clang__
#define RIND_EACH(i, count) for (int i = 0, i##_end = (count); i < i##_end; i++)
typedef __fp16 RindHalf;
#else
#define RIND_EACH(i, count) _Pragma ("GCC ivdep") for (int i = 0, i##_end = (count); i < i##_end; i++)
typedef _Float16 RindHalf;
#endif
#endif

typedef struct
{
  void *data;
  bool is_half;
} RindRow;

RIND_BODY RindRow
rind_row (const RindArray *array, int index)
{
#ifdef RIND_ONLY_FLOAT32
  bool is_half = false;
#else
  bool is_half = array->type == RIND_FLOAT16;
#endif
  RindRow row = { (char *) array->data + (size_t) index * array->pitch * (is_half ? 2 : 4), is_half };

  return row;
}

RIND_BODY float
rind_get (RindRow row, int channel)
{
  return row.is_half ? (float) ((const RindHalf *) row.data)[channel] : ((const float *) row.data)[channel];
}

RIND_BODY void
rind_set (RindRow row, int channel, float value)
{
  if (row.is_half)
    ((RindHalf *) row.data)[channel] = (RindHalf) value;
  else
    ((float *) row.data)[channel] = value;
}

/* A row of the output. */
typedef struct
{
  int index, n, y, x;
} RindCell;

RIND_BODY RindCell
rind_cell (RindDims dims, int index)
{
  int line = index / dims.w;
  RindCell cell = { index, line / dims.h, line % dims.h, index % dims.w };

  return cell;
}

RIND_BODY RindRow
rind_row_at (const RindArray *array, int n, int y, int x)
{
  return rind_row (array, (n * array->dims.h + y) * array->dims.w + x);
}

/* The row of input INPUT that lies under CELL when that input is stretched over the output. */
RIND_BODY RindRow
rind_row_under (const RindCall *call, int input, RindCell cell)
{
  const RindArray *array = &call->in[input];
  RindDims dims = array->dims, out = call->out.dims;

  if (dims.n == out.n && dims.h == out.h && dims.w == out.w)
    return rind_row (array, cell.index);
  return rind_row_at (array, cell.n % dims.n, cell.y * dims.h / out.h, cell.x * dims.w / out.w);
}

RIND_BODY float
rind_sigmoid (float x)
{
  return 1 / (1 + expf (fminf (-x, 80)));
}

RIND_BODY float
rind_activate (RindActivation activation, float x)
{
  return activation == RIND_RELU      ? fmaxf (x, 0)
         : activation == RIND_SILU    ? x * rind_sigmoid (x)
         : activation == RIND_SIGMOID ? rind_sigmoid (x)
                                      : x;
}

/* All that a convolution does after its products: bias, residual and activation. */
RIND_BODY float
rind_finish_conv (const RindCall *call, int index, int channel, float sum)
{
  const RindArray *bias = &call->in[RIND_CONV_BIAS], *residual = &call->in[RIND_CONV_RESIDUAL];
  float added = residual->data != NULL ? rind_get (rind_row (residual, index), channel) : 0;

  if (bias->data != NULL)
    sum += ((const float *) bias->data)[channel];
  return call->parameters.adds_last ? rind_activate (call->parameters.activation, sum) + added
                                    : rind_activate (call->parameters.activation, sum + added);
}
