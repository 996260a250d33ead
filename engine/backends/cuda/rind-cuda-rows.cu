/* One kernel for each op, in which a warp computes a row. */
#include "engine/backends/cuda/rind-cuda-rows.h"

#include "engine/backends/rows/rind-rows.h"

#define ROWS_PER_BLOCK 8

/* The op is a constant, so each kernel holds one body and takes only the registers that it needs. */
template <RindOp op>
static __global__ void
__launch_bounds__ (ROWS_PER_BLOCK *RIND_N_LANES) compute_rows (const __grid_constant__ RindCall call, int n_rows)
{
  int index = blockIdx.x * ROWS_PER_BLOCK + threadIdx.x / RIND_N_LANES;

  if (index >= n_rows)
    return;

  RindRow out = rind_row (&call.out, index);

  if (op == RIND_OP_CONV)
    RIND_EACH (c, call.out.dims.c)
      rind_set (out, c, rind_finish_conv (&call, index, c, rind_get (out, c)));
  else
    rind_compute_row (op, &call, rind_cell (call.out.dims, index));
}

template <int op>
static void
launch (const RindCall *call, cudaStream_t stream)
{
  int n_rows = rind_dims_rows (call->out.dims), n_blocks = (n_rows + ROWS_PER_BLOCK - 1) / ROWS_PER_BLOCK;

  if (call->op == op)
    compute_rows<(RindOp) op><<<n_blocks, ROWS_PER_BLOCK * RIND_N_LANES, 0, stream>>> (*call, n_rows);
  else if constexpr (op + 1 < RIND_N_OPS)
    launch<op + 1> (call, stream);
}

cudaError_t
rind_cuda_launch_rows (const RindCall *call, cudaStream_t stream)
{
  launch<RIND_OP_CONV> (call, stream);
  return cudaGetLastError ();
}
