/* The shared bodies as GPU kernels. */
#pragma once

#include <cuda_runtime_api.h>

#include "engine/graph/rind-call.h"

#ifdef __cplusplus
extern "C"
#endif
    /* For RIND_OP_CONV, adds the bias, residual and activation to the products that the output already holds. */
    cudaError_t
    rind_cuda_launch_rows (const RindCall *call, cudaStream_t stream);
