/* The shared bodies, vectorised and spread over the cores. */
#include "engine/backends/cpu/rind-cpu.h"

#include <omp.h>

#define RIND_ONLY_FLOAT32
#include "engine/backends/rows/rind-rows.h"

#define LEAST_SHARED_WORK 1024 /* values */

RIND_VECTORISED static void
compute_rows (const RindCall *shared, int first, int end)
{
  const RindCall call = *shared; /* a local copy cannot alias the output */
  RindCell cell = rind_cell (call.out.dims, first);

  while (cell.index < end)
    {
      rind_compute_row (call.op, &call, cell);
      cell.index++;
      if (++cell.x == call.out.dims.w)
        cell = rind_cell (call.out.dims, cell.index);
    }
}

gboolean
rind_cpu_run_rows (RindContext *context, const RindStep *step, GError **error)
{
  gsize n_rows = rind_dims_rows (step->call.out.dims);
  gsize work = MAX (rind_dims_count (step->call.out.dims), rind_dims_count (step->call.in[0].dims));

#pragma omp parallel if (n_rows > 1 && work > LEAST_SHARED_WORK)
  {
    gsize thread = omp_get_thread_num (), n_threads = omp_get_num_threads ();

    compute_rows (&step->call, n_rows * thread / n_threads, n_rows * (thread + 1) / n_threads);
  }
  return TRUE;
}
