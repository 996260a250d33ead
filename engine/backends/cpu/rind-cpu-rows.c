/* The shared bodies, vectorised and spread over the cores. */
#include "engine/backends/cpu/rind-cpu.h"

#define RIND_ONLY_FLOAT32
#include "engine/backends/rows/rind-rows.h"

#define ROWS_PER_TASK 64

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
  int n_rows = rind_dims_rows (step->call.out.dims);

#pragma omp parallel for if (n_rows > ROWS_PER_TASK)
  for (int first = 0; first < n_rows; first += ROWS_PER_TASK)
    compute_rows (&step->call, first, MIN (first + ROWS_PER_TASK, n_rows));
  return TRUE;
}
