/* The reference back end: each op as plain loops, with nothing fused or shared. The others are tested against it. */
#include <glib/gi18n.h>

#include "engine/backends/rind-host-memory.h"
#include "engine/backends/rows/rind-rows.h"

struct _RindContext
{
  int unused;
};

static double
convolve (const RindCall *call, RindCell cell, int output)
{
  const RindArray *x = &call->in[RIND_CONV_X];
  RindWindow window = call->parameters.window;
  double sum = 0;

  for (int i = 0; i < window.height; i++)
    for (int j = 0; j < window.width; j++)
      {
        int row = cell.y * window.stride - window.pad + i * window.dilation;
        int column = cell.x * window.stride - window.pad + j * window.dilation;

        if (row < 0 || row >= x->dims.h || column < 0 || column >= x->dims.w)
          continue;

        RindRow pixel = rind_row_at (x, cell.n, row, column),
                tap = rind_row_at (&call->in[RIND_CONV_FILTER], output, i, j);

        for (int c = 0; c < x->dims.c; c++)
          sum += rind_get (pixel, c) * rind_get (tap, c);
      }
  return sum;
}

static gboolean
run_conv (RindContext *context, const RindStep *step, GError **error)
{
  const RindCall *call = &step->call;

  for (int index = 0; index < rind_dims_rows (call->out.dims); index++)
    for (int c = 0; c < call->out.dims.c; c++)
      rind_set (rind_row (&call->out, index), c,
                rind_finish_conv (call, index, c, convolve (call, rind_cell (call->out.dims, index), c)));
  return TRUE;
}

static gboolean
run_matmul (RindContext *context, const RindStep *step, GError **error)
{
  const RindCall *call = &step->call;
  const RindArray *a = &call->in[0], *b = &call->in[1];

  for (int index = 0; index < rind_dims_rows (call->out.dims); index++)
    for (int c = 0; c < call->out.dims.c; c++)
      {
        int first = rind_cell (a->dims, index).n * b->dims.h * b->dims.w;
        double sum = 0;

        for (int k = 0; k < a->dims.c; k++)
          sum += rind_get (rind_row (a, index), k)
                 * (call->parameters.transposes ? rind_get (rind_row (b, first + c), k)
                                                : rind_get (rind_row (b, first + k), c));
        rind_set (rind_row (&call->out, index), c, sum);
      }
  return TRUE;
}

static gboolean
run_rows (RindContext *context, const RindStep *step, GError **error)
{
  for (int index = 0; index < rind_dims_rows (step->call.out.dims); index++)
    rind_compute_row (step->call.op, &step->call, rind_cell (step->call.out.dims, index));
  return TRUE;
}

static RindContext *
open_context (char **description, GError **error)
{
  *description = g_strdup (_("plain loops"));
  return g_new0 (RindContext, 1);
}

static void
close_context (RindContext *context)
{
  g_free (context);
}

const RindBackend rind_backend = {
  .name = "reference",
  .map_type = RIND_FLOAT32,
  .least_batch = 1,
  .most_batch = 1,
  .open = open_context,
  .close = close_context,
  .allocate = rind_host_allocate,
  .free = rind_host_free,
  .write = rind_host_copy,
  .read = rind_host_copy,
  .kernels = { [RIND_OP_CONV] = { .run = run_conv }, [RIND_OP_MATMUL] = { .run = run_matmul } },
  .rows = { .run = run_rows },
};
