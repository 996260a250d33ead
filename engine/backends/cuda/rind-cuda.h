/* What the parts of the GPU back end share. All work goes in order on one stream. */
#pragma once

#include <cublas_v2.h>
#include <cudnn.h>

#include "engine/backends/cuda/rind-cuda-rows.h"
#include "engine/backends/rind-backend.h"

/* Memory that one step at a time may use. It grows while steps are prepared, never while they run. */
typedef struct
{
  gpointer memory;
  gsize size;
} RindScratch;

struct _RindContext
{
  cudaStream_t stream;
  cublasHandle_t cublas;
  cudnnHandle_t cudnn;
  RindScratch cublas_workspace, cudnn_workspace, filter_scratch;
  GHashTable *filters; /* constant ones in the maps' type, by name */
};

gboolean rind_cuda_check (cudaError_t status, GError **error);
gpointer rind_cuda_allocate (RindContext *context, gsize size, GError **error);
gboolean rind_cuda_write (RindContext *context, gpointer memory, gconstpointer host, gsize size, GError **error);
gboolean rind_cuda_reserve (RindContext *context, RindScratch *scratch, gsize size, GError **error);
gboolean rind_cuda_run_rows (RindContext *context, const RindCall *call, GError **error);

/* OUT = A times B for N sets of matrices, whose rows are all of an array's rows divided among the sets. */
gboolean rind_cuda_multiply (RindContext *context, int n, const RindArray *a, gboolean transposes_a, const RindArray *b,
                             gboolean transposes_b, const RindArray *out, GError **error);

gboolean rind_cuda_takes_slices (const RindTensor *tensor);
gboolean rind_cuda_prepare_conv (RindContext *context, RindStep *step, GError **error);
gboolean rind_cuda_run_conv (RindContext *context, const RindStep *step, GError **error);
void rind_cuda_release_conv (gpointer kernel);

gboolean rind_cuda_replay (RindContext *context, const RindPlan *plan, gpointer *state, GError **error);
void rind_cuda_forget (gpointer state);
