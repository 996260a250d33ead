/* Winograd's F(4x4, 3x3), after Lavin and Gray (2016): a tile of 6x6 inputs is transformed, multiplied point by point
 * with the transformed filter, and transformed back to 4x4 outputs. oneDNN has this for AVX-512 alone, so the
 * transforms are here, and the products are its 1x1 convolutions. Each thread takes blocks of tiles that stay in
 * its cache.
 *
 * Nine taps along a contour are the same thing: laid out in overlapping lines that start three vertices apart, they
 * are a 3x3 window, and the tile gives twelve new outputs. */
#include "engine/backends/cpu/rind-cpu-winograd.h"

#include <omp.h>

#include "engine/backends/cpu/rind-cpu-filters.h"

#define RIND_ONLY_FLOAT32
#include "engine/backends/rows/rind-map-rows.h"

#define IN 6  /* the side of a tile of inputs */
#define OUT 4 /* and of outputs */
#define N_POINTS (IN * IN)
#define RING_TILE 12
#define LANES 8
#define MOST_CHANNELS 256 /* the transformed filter is four times as large, and beyond this no cache holds it */
#define CACHE_LINE 64
#define BLOCK_BYTES (1 << 20)
#define LEAST_BLOCK 48 /* tiles, over which reading the filter pays */

typedef float Vector __attribute__ ((vector_size (LANES * sizeof (float)), aligned (4)));

enum
{
  INPUTS,
  FILTER,
  PRODUCTS,
  SCRATCHPAD,
  N_OPERANDS,
};

typedef struct
{
  dnnl_stream_t stream;
  dnnl_exec_arg_t operands[N_OPERANDS];
} Worker;

struct _RindWinograd
{
  dnnl_primitive_t primitive; /* for one point of all the tiles in a block */
  char *filter;               /* the context's */
  int n_tiles, block;
  gsize sizes[N_OPERANDS], worker_size; /* in bytes: of each operand for one point, and of all the scratch memory */
  int n_workers;
  Worker workers[];
};

gboolean
rind_winograd_suits (const RindTensor *conv)
{
  RindWindow window = conv->parameters.window;
  gboolean is_square = window.height == 3 && window.width == 3 && window.dilation == 1;
  gboolean is_ring = window.height == 1 && window.width == 9 && window.pad == 0 && conv->dims.h == 1;

  if (conv->op != RIND_OP_CONV || window.stride != 1 || (!is_square && !is_ring))
    return FALSE;

  int n_inputs = conv->inputs[RIND_CONV_X]->dims.c;

  return rind_tensor_is_constant (conv->inputs[RIND_CONV_FILTER]) && n_inputs % 16 == 0 && conv->dims.c % 16 == 0
         && MAX (n_inputs, conv->dims.c) <= MOST_CHANNELS;
}

static int
divide_up (int count, int by)
{
  return (count + by - 1) / by;
}

/* With dilation, a contour is that many interleaved ones, and each is a line of tiles. */
static RindDims
tile_grid (RindDims out, RindWindow window)
{
  if (window.height == 1)
    return (RindDims){ out.n, window.dilation, divide_up (out.w, RING_TILE * window.dilation), 1 };
  return (RindDims){ out.n, divide_up (out.h, OUT), divide_up (out.w, OUT), 1 };
}

/* The row of an array of DIMS at place I, J of a tile, or -1. */
RIND_BODY int
row_in_tile (RindDims dims, RindWindow window, int pad, RindCell tile, int i, int j)
{
  int y = window.height == 1 ? 0 : OUT * tile.y + i - pad;
  int x = window.height == 1 ? tile.y + (RING_TILE * tile.x + 3 * i + j) * window.dilation : OUT * tile.x + j - pad;

  return y >= 0 && y < dims.h && x >= 0 && x < dims.w ? (tile.n * dims.h + y) * dims.w + x : -1;
}

/* To [36, outputs, inputs]. */
RIND_VECTORISED static float *
transform_filter (float *values, RindDims dims)
{
  static const float g[IN][3] = {
    { 1 / 4.0F, 0, 0 },
    { -1 / 6.0F, -1 / 6.0F, -1 / 6.0F },
    { -1 / 6.0F, 1 / 6.0F, -1 / 6.0F },
    { 1 / 24.0F, 1 / 12.0F, 1 / 6.0F },
    { 1 / 24.0F, -1 / 12.0F, 1 / 6.0F },
    { 0, 0, 1 },
  };
  float *transformed = g_new (float, N_POINTS *dims.n *dims.c);

  for (int output = 0; output < dims.n; output++)
    for (int point = 0; point < N_POINTS; point++)
      for (int c = 0; c < dims.c; c += LANES)
        {
          Vector sum = { 0 };

          for (int tap = 0; tap < 9; tap++)
            sum +=
                g[point / IN][tap / 3] * g[point % IN][tap % 3] * *(Vector *) &values[(output * 9 + tap) * dims.c + c];
          *(Vector *) &transformed[(point * dims.n + output) * dims.c + c] = sum;
        }
  g_free (values);
  return transformed;
}

RIND_BODY void
spread_line (const Vector *d, Vector *t, int step)
{
  Vector even = d[4] - 4 * d[2], odd = d[3] - 4 * d[1], near = d[4] - d[2], far = 2 * (d[3] - d[1]);

  t[0] = 4 * d[0] - 5 * d[2] + d[4];
  t[step] = even + odd;
  t[2 * step] = even - odd;
  t[3 * step] = near + far;
  t[4 * step] = near - far;
  t[5 * step] = 4 * d[1] - 5 * d[3] + d[5];
}

RIND_BODY void
gather_line (const Vector *m, int step, Vector *y)
{
  Vector near_sum = m[step] + m[2 * step], near_gap = m[step] - m[2 * step];
  Vector far_sum = m[3 * step] + m[4 * step], far_gap = m[3 * step] - m[4 * step];

  y[0] = m[0] + near_sum + far_sum;
  y[1] = near_gap + 2 * far_gap;
  y[2] = near_sum + 4 * far_sum;
  y[3] = near_gap + 8 * far_gap + m[5 * step];
}

/* The 36 points are STEP vectors apart. */
RIND_VECTORISED static void
transform_inputs (const RindCall *call, RindCell tile, Vector *transformed, int step)
{
  static const float zeros[MOST_CHANNELS];
  const RindArray *x = &call->in[RIND_CONV_X];
  const Vector *rows[IN][IN];
  int n_vectors = x->dims.c / LANES;

  for (int i = 0; i < IN; i++)
    for (int j = 0; j < IN; j++)
      {
        int row = row_in_tile (x->dims, call->parameters.window, call->parameters.window.pad, tile, i, j);

        rows[i][j] = row >= 0 ? rind_row (x, row).data : (const void *) zeros;
      }
  for (int v = 0; v < n_vectors; v++)
    {
      Vector half[N_POINTS];

      for (int j = 0; j < IN; j++)
        spread_line (
            (Vector[]){ rows[0][j][v], rows[1][j][v], rows[2][j][v], rows[3][j][v], rows[4][j][v], rows[5][j][v] },
            &half[j], IN);
      for (int i = 0; i < IN; i++)
        spread_line (&half[i * IN], &transformed[i * IN * step + v], step);
    }
}

RIND_BODY void
finish_row (const RindCall *call, int row, float *sums)
{
  const RindArray *residual = &call->in[RIND_CONV_RESIDUAL];
  RindRow given = { sums, RIND_FLOAT32 }, out = rind_row (&call->out, row);
  int n_channels = call->out.dims.c;

  if (residual->data != NULL && !call->parameters.adds_last)
    rind_add_row (rind_row (residual, row), 1, given, n_channels);
  rind_activate_row (call->parameters.activation, given, out, n_channels);
  if (residual->data != NULL && call->parameters.adds_last)
    rind_add_row (rind_row (residual, row), 1, out, n_channels);
}

RIND_VECTORISED static void
transform_products (const RindCall *call, RindCell tile, const Vector *products, int step)
{
  RindWindow window = call->parameters.window;
  const Vector *bias = call->in[RIND_CONV_BIAS].data;
  Vector sums[OUT][OUT][MOST_CHANNELS / LANES];
  int n_vectors = call->out.dims.c / LANES;

  for (int v = 0; v < n_vectors; v++)
    {
      Vector half[IN][OUT], column[OUT];

      for (int i = 0; i < IN; i++)
        gather_line (&products[i * IN * step + v], step, half[i]);
      for (int j = 0; j < OUT; j++)
        {
          gather_line (&half[0][0] + j, OUT, column);
          for (int i = 0; i < OUT; i++)
            sums[i][j][v] = bias != NULL ? column[i] + bias[v] : column[i];
        }
    }
  for (int i = 0; i < OUT; i++)
    for (int j = 0; j < (window.height == 1 ? RING_TILE / OUT : OUT); j++)
      {
        int row = row_in_tile (call->out.dims, window, 0, tile, i, j);

        if (row >= 0)
          finish_row (call, row, (float *) sums[i][j]);
      }
}

static dnnl_status_t
run_block (const RindWinograd *self, const Worker *worker, char *memory, const RindCall *call, int first)
{
  RindDims grid = tile_grid (call->out.dims, call->parameters.window);
  int count = MIN (self->block, self->n_tiles - first);
  char *inputs = memory, *products = inputs + N_POINTS * self->sizes[INPUTS];
  dnnl_status_t status = dnnl_success;

  for (int i = 0; i < self->block; i++)
    transform_inputs (call, rind_cell (grid, first + MIN (i, count - 1)),
                      (Vector *) inputs + i * call->in[0].dims.c / LANES, self->sizes[INPUTS] / sizeof (Vector));
  dnnl_memory_set_data_handle (worker->operands[SCRATCHPAD].memory, products + N_POINTS * self->sizes[PRODUCTS]);
  for (int point = 0; point < N_POINTS && status == dnnl_success; point++)
    {
      dnnl_memory_set_data_handle (worker->operands[INPUTS].memory, inputs + point * self->sizes[INPUTS]);
      dnnl_memory_set_data_handle (worker->operands[FILTER].memory, self->filter + point * self->sizes[FILTER]);
      dnnl_memory_set_data_handle (worker->operands[PRODUCTS].memory, products + point * self->sizes[PRODUCTS]);
      status = dnnl_primitive_execute (self->primitive, worker->stream, N_OPERANDS, worker->operands);
    }
  for (int i = 0; i < count; i++)
    transform_products (call, rind_cell (grid, first + i), (Vector *) products + i * call->out.dims.c / LANES,
                        self->sizes[PRODUCTS] / sizeof (Vector));
  return status;
}

gboolean
rind_winograd_run (const RindWinograd *self, RindContext *context, const RindCall *call, GError **error)
{
  int worst = dnnl_success;

#pragma omp parallel for schedule(dynamic) num_threads(self->n_workers) reduction(max : worst)
  for (int first = 0; first < self->n_tiles; first += self->block)
    {
      int thread = omp_get_thread_num ();
      int status =
          run_block (self, &self->workers[thread], (char *) context->scratch + thread * self->worker_size, call, first);

      worst = MAX (worst, status);
    }
  return rind_onednn_check (worst, error);
}

/* For one thread, with scratch memory of the caller's, so that several can run it at once. */
static gboolean
describe_products (RindWinograd *self, RindContext *context, const RindConvLayouts *layouts,
                   dnnl_primitive_desc_t *description, GError **error)
{
  dnnl_primitive_attr_t attributes = NULL;

  dnnl_primitive_attr_create (&attributes);
  dnnl_primitive_attr_set_scratchpad_mode (attributes, dnnl_scratchpad_mode_user);
  omp_set_num_threads (1);

  gboolean is_ready =
      rind_onednn_check (rind_onednn_describe_conv (description, context->engine, RIND_OP_CONV, layouts, attributes),
                         error)
      && rind_onednn_check (dnnl_primitive_create (&self->primitive, *description), error);

  omp_set_num_threads (self->n_workers);
  dnnl_primitive_attr_destroy (attributes);
  return is_ready;
}

static gboolean
add_workers (RindWinograd *self, RindContext *context, const RindLayout *const *layouts, GError **error)
{
  static const int names[] = { DNNL_ARG_SRC, DNNL_ARG_WEIGHTS, DNNL_ARG_DST, DNNL_ARG_SCRATCHPAD };

  for (int i = 0; i < N_OPERANDS; i++)
    self->sizes[i] = dnnl_memory_desc_get_size (layouts[i]);

  /* An odd number of cache lines apart, so that a tile's points do not compete for the same sets of the cache. */
  self->sizes[INPUTS] |= CACHE_LINE;
  self->sizes[PRODUCTS] |= CACHE_LINE;
  self->worker_size = N_POINTS * (self->sizes[INPUTS] + self->sizes[PRODUCTS])
                      + (gsize) divide_up (self->sizes[SCRATCHPAD], CACHE_LINE) * CACHE_LINE;
  for (Worker *worker = self->workers; worker < self->workers + self->n_workers; worker++)
    {
      if (!rind_onednn_check (dnnl_stream_create (&worker->stream, context->engine, dnnl_stream_default_flags), error))
        return FALSE;
      for (int i = 0; i < N_OPERANDS; i++)
        {
          worker->operands[i].arg = names[i];
          if (!rind_onednn_check (
                  dnnl_memory_create (&worker->operands[i].memory, layouts[i], context->engine, DNNL_MEMORY_NONE),
                  error))
            return FALSE;
        }
    }
  return rind_cpu_reserve_scratch (context, self->n_workers * self->worker_size, error);
}

RindWinograd *
rind_winograd_new (RindContext *context, const RindTensor *conv, GError **error)
{
  const RindTensor *filter = conv->inputs[RIND_CONV_FILTER];
  int n_workers = omp_get_max_threads (), n_inputs = filter->dims.c, n_outputs = filter->dims.n;
  int most = MAX (BLOCK_BYTES / (N_POINTS * (n_inputs + n_outputs) * (int) sizeof (float)), LEAST_BLOCK);
  g_autoptr (RindWinograd) self = g_malloc0 (sizeof *self + n_workers * sizeof *self->workers);

  self->n_workers = n_workers;
  self->n_tiles = rind_dims_rows (tile_grid (conv->dims, conv->parameters.window));
  self->block = divide_up (self->n_tiles, divide_up (self->n_tiles, most * n_workers) * n_workers);

  g_autoptr (RindLayout) inputs = rind_layout_new_channels_last ((RindDims){ 1, 1, self->block, n_inputs });
  g_autoptr (RindLayout) products = rind_layout_new_channels_last ((RindDims){ 1, 1, self->block, n_outputs });
  g_autoptr (RindLayout) plain = rind_layout_new_channels_last ((RindDims){ n_outputs, 1, 1, n_inputs });
  g_autoptr (RindLayout) any = rind_layout_new (4, (dnnl_dim_t[]){ n_outputs, n_inputs, 1, 1 }, NULL);
  dnnl_primitive_desc_t description = NULL;

  if (describe_products (self, context, &(RindConvLayouts){ inputs, any, NULL, products, { 1, 1, 1, 0, 1 } },
                         &description, error))
    {
      const RindLayout *packed = dnnl_primitive_desc_query_md (description, dnnl_query_weights_md, 0);
      const RindLayout *scratchpad = dnnl_primitive_desc_query_md (description, dnnl_query_scratchpad_md, 0);

      if (add_workers (self, context, (const RindLayout *[]){ inputs, packed, products, scratchpad }, error))
        self->filter = rind_cpu_ensure_filter (context, filter, &(RindFilterTransform){ transform_filter, N_POINTS },
                                               plain, packed, error);
    }
  dnnl_primitive_desc_destroy (description);
  return self->filter != NULL ? g_steal_pointer (&self) : NULL;
}

void
rind_winograd_free (RindWinograd *self)
{
  for (Worker *worker = self->workers; worker < self->workers + self->n_workers; worker++)
    {
      g_clear_pointer (&worker->stream, dnnl_stream_destroy);
      for (int i = 0; i < N_OPERANDS; i++)
        dnnl_memory_destroy (worker->operands[i].memory);
    }
  dnnl_primitive_destroy (self->primitive);
  g_free (self);
}
