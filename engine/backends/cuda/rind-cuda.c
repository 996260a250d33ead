/* The GPU back end: the device, its memory, and products of matrices on cuBLAS. */
#include "engine/backends/cuda/rind-cuda.h"

#include <dlfcn.h>
#include <glib/gi18n.h>

#include "engine/backends/cuda/rind-cudnn.h"

#define CUBLAS_WORKSPACE_SIZE (32 << 20) /* what cuBLAS recommends for the newest GPUs */

gboolean
rind_cuda_check (cudaError_t status, GError **error)
{
  if (status == cudaSuccess)
    return TRUE;
  cudaGetLastError (); /* or the next launch would report this again */
  if (status == cudaErrorMemoryAllocation)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, _("the GPU is out of memory"));
  else
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "CUDA: %s", cudaGetErrorString (status));
  return FALSE;
}

static gboolean
check_cublas (cublasStatus_t status, GError **error)
{
  if (status != CUBLAS_STATUS_SUCCESS)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, "cuBLAS: %s", cublasGetStatusString (status));
  return status == CUBLAS_STATUS_SUCCESS;
}

gpointer
rind_cuda_allocate (RindContext *context, gsize size, GError **error)
{
  gpointer memory = NULL;

  return rind_cuda_check (cudaMalloc (&memory, size), error) ? memory : NULL;
}

static void
free_filter (gpointer memory)
{
  cudaFree (memory);
}

static void
free_memory (RindContext *context, gpointer memory)
{
  cudaFree (memory);
}

static gboolean
copy (RindContext *context, gpointer to, gconstpointer from, gsize size, enum cudaMemcpyKind kind, GError **error)
{
  return rind_cuda_check (cudaMemcpyAsync (to, from, size, kind, context->stream), error)
         && rind_cuda_check (cudaStreamSynchronize (context->stream), error);
}

gboolean
rind_cuda_write (RindContext *context, gpointer memory, gconstpointer host, gsize size, GError **error)
{
  return copy (context, memory, host, size, cudaMemcpyHostToDevice, error);
}

static gboolean
read_memory (RindContext *context, gpointer host, gconstpointer memory, gsize size, GError **error)
{
  return copy (context, host, memory, size, cudaMemcpyDeviceToHost, error);
}

gboolean
rind_cuda_reserve (RindContext *context, RindScratch *scratch, gsize size, GError **error)
{
  if (size <= scratch->size)
    return TRUE;

  gpointer larger = rind_cuda_allocate (context, size, error);

  if (larger == NULL)
    return FALSE;
  cudaFree (scratch->memory);
  *scratch = (RindScratch){ larger, size };
  return TRUE;
}

gboolean
rind_cuda_run_rows (RindContext *context, const RindCall *call, GError **error)
{
  return rind_cuda_check (rind_cuda_launch_rows (call, context->stream), error);
}

static gboolean
run_rows (RindContext *context, const RindStep *step, GError **error)
{
  return rind_cuda_run_rows (context, &step->call, error);
}

/* cuBLAS stores matrices by columns, so it sees each of ours transposed, and is asked for B times A. */
gboolean
rind_cuda_multiply (RindContext *context, int n, const RindArray *a, gboolean transposes_a, const RindArray *b,
                    gboolean transposes_b, const RindArray *out, GError **error)
{
  static const cudaDataType types[] = {
    [RIND_FLOAT32] = CUDA_R_32F, [RIND_FLOAT16] = CUDA_R_16F, [RIND_BFLOAT16] = CUDA_R_16BF
  };
  static const float one = 1, zero = 0;
  gint64 a_rows = rind_dims_rows (a->dims) / n, b_rows = rind_dims_rows (b->dims) / n,
         out_rows = rind_dims_rows (out->dims) / n;

  return check_cublas (cublasGemmStridedBatchedEx (context->cublas, transposes_b ? CUBLAS_OP_T : CUBLAS_OP_N,
                                                   transposes_a ? CUBLAS_OP_T : CUBLAS_OP_N, out->dims.c, out_rows,
                                                   transposes_a ? a_rows : a->dims.c, &one, b->data, types[b->type],
                                                   b->pitch, b_rows * b->pitch, a->data, types[a->type], a->pitch,
                                                   a_rows * a->pitch, &zero, out->data, types[out->type], out->pitch,
                                                   out_rows * out->pitch, n, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT),
                       error);
}

static gboolean
run_matmul (RindContext *context, const RindStep *step, GError **error)
{
  const RindCall *call = &step->call;

  return rind_cuda_multiply (context, call->out.dims.n, &call->in[0], call->parameters.transposes_a, &call->in[1],
                             call->parameters.transposes_b, &call->out, error);
}

static void
close_context (RindContext *context)
{
  g_hash_table_unref (context->filters);
  g_clear_pointer (&context->cudnn, cudnnDestroy);
  g_clear_pointer (&context->cublas, cublasDestroy);
  cudaFree (context->cublas_workspace.memory);
  cudaFree (context->cudnn_workspace.memory);
  cudaFree (context->filter_scratch.memory);
  g_clear_pointer (&context->stream, cudaStreamDestroy);
  g_free (context);
}

/* cuBLAS gets a workspace, since it may not allocate one while a graph is recorded. Setting the stream would drop it.
 */
static gboolean
start_libraries (RindContext *context, GError **error)
{
  return rind_cuda_check (cudaStreamCreateWithFlags (&context->stream, cudaStreamNonBlocking), error)
         && rind_cuda_reserve (context, &context->cublas_workspace, CUBLAS_WORKSPACE_SIZE, error)
         && check_cublas (cublasCreate (&context->cublas), error)
         && check_cublas (cublasSetStream (context->cublas, context->stream), error)
         && check_cublas (cublasSetWorkspace (context->cublas, context->cublas_workspace.memory, CUBLAS_WORKSPACE_SIZE),
                          error)
         && rind_cudnn_check (cudnnCreate (&context->cudnn), error)
         && rind_cudnn_check (cudnnSetStream (context->cudnn, context->stream), error);
}

static RindContext *
open_context (char **description, GError **error)
{
  struct cudaDeviceProp device;

  if (!rind_cuda_check (cudaGetDeviceProperties (&device, 0), error))
    return NULL;
  if (10 * device.major + device.minor < 75)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, _("the %s is older than Turing"), device.name);
      return NULL;
    }

  /* cuDNN loads this part itself, and ends the process if it cannot. */
  if (dlopen ("libcudnn_graph.so." G_STRINGIFY (CUDNN_MAJOR), RTLD_LAZY) == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, dlerror ());
      return NULL;
    }

  RindContext *context = g_new0 (RindContext, 1);

  context->filters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_filter);
  if (!start_libraries (context, error))
    {
      close_context (context);
      return NULL;
    }
  *description = g_strdup (device.name);
  return context;
}

/* bf16 came with Ampere. fp16 is no substitute: small gradients would vanish in it. */
static RindType
get_training_type (RindContext *context)
{
  int major = 0;

  cudaDeviceGetAttribute (&major, cudaDevAttrComputeCapabilityMajor, 0);
  return major >= 8 ? RIND_BFLOAT16 : RIND_FLOAT32;
}

const RindBackend rind_backend = {
  .name = "cuda",
  .map_type = RIND_FLOAT16,
  .get_training_type = get_training_type,
  .least_batch = 16,
  .most_batch = 64,
  .fuses = TRUE,
  .takes_slices = rind_cuda_takes_slices,
  .open = open_context,
  .close = close_context,
  .allocate = rind_cuda_allocate,
  .free = free_memory,
  .write = rind_cuda_write,
  .read = read_memory,
  .replay = rind_cuda_replay,
  .forget = rind_cuda_forget,
  .kernels = {
    [RIND_OP_CONV] = { rind_cuda_prepare_conv, rind_cuda_release_conv, rind_cuda_run_conv },
    [RIND_OP_CONV_INPUT_GRADIENT] = { rind_cuda_prepare_conv, rind_cuda_release_conv, rind_cuda_run_conv },
    [RIND_OP_CONV_FILTER_GRADIENT] = { rind_cuda_prepare_conv, rind_cuda_release_conv, rind_cuda_run_conv },
    [RIND_OP_MATMUL] = { .run = run_matmul },
  },
  .rows = { .run = run_rows },
};
