/* Each transform is one along the columns and the same along the lines, on vectors of channels. */
#include "engine/backends/cpu/rind-winograd-tiles.h"

#include "engine/rind-vectors.h"

#define RIND_ONLY_FLOAT32
#include "engine/backends/rows/rind-map-rows.h"

#define IN 6  /* the side of a tile of inputs */
#define OUT 4 /* and of outputs */
#define TAPS 3
#define RING_TILE 12

typedef float Vector __attribute__ ((vector_size (RIND_TILE_LANES * sizeof (float)), aligned (4), may_alias));

#define VECTOR(floats) (*(Vector *) (floats))

static const float zeros[RIND_MOST_TILE_CHANNELS];

/* With dilation, a contour is that many interleaved ones, and each is a line of tiles. */
RIND_BODY RindDims
tile_grid (RindDims out, RindWindow window)
{
  int width = window.height == 1 ? RING_TILE * window.dilation : OUT;

  return (RindDims){ out.n, window.height == 1 ? window.dilation : (out.h + OUT - 1) / OUT, (out.w + width - 1) / width,
                     1 };
}

int
rind_count_tiles (RindDims out, RindWindow window)
{
  return rind_dims_rows (tile_grid (out, window));
}

/* Lists the rows of ARRAY under a tile's inputs or outputs, with -1 for those that it lacks. */
RIND_BODY void
find_rows (RindTile tile, const RindArray *array, int side, int *rows)
{
  RindCell at = rind_cell (tile_grid (tile.out, tile.window), tile.index);
  RindDims dims = array->dims;
  bool is_ring = tile.window.height == 1;
  int pad = side == IN ? tile.window.pad : 0;

  for (int i = 0; i < side; i++)
    for (int j = 0; j < side; j++)
      {
        int y = is_ring ? 0 : OUT * at.y + i - pad;
        int x = (is_ring ? at.y + (RING_TILE * at.x + TAPS * i + j) * tile.window.dilation : OUT * at.x + j) - pad;
        bool is_repeat = is_ring && side == OUT && j == TAPS;

        *rows++ = !is_repeat && y >= 0 && y < dims.h && x >= 0 && x < dims.w ? (at.n * dims.h + y) * dims.w + x : -1;
      }
}

/* A transform of one line. It reads FROM and writes TO, every so many vectors. */
typedef void LineTransform (const Vector *from, int from_step, Vector *to, int to_step);

RIND_BODY void
spread_inputs (const Vector *d, int s, Vector *t, int step)
{
  Vector even = d[4 * s] - 4 * d[2 * s], odd = d[3 * s] - 4 * d[s], near = d[4 * s] - d[2 * s],
         far = 2 * (d[3 * s] - d[s]);

  t[0] = 4 * d[0] - 5 * d[2 * s] + d[4 * s];
  t[step] = even + odd;
  t[2 * step] = even - odd;
  t[3 * step] = near + far;
  t[4 * step] = near - far;
  t[5 * step] = 4 * d[s] - 5 * d[3 * s] + d[5 * s];
}

RIND_BODY void
spread_outputs (const Vector *y, int s, Vector *t, int step)
{
  Vector near_even = y[0] + y[2 * s], near_odd = y[s] + y[3 * s], far_even = y[0] + 4 * y[2 * s],
         far_odd = 2 * y[s] + 8 * y[3 * s];

  t[0] = y[0];
  t[step] = near_even + near_odd;
  t[2 * step] = near_even - near_odd;
  t[3 * step] = far_even + far_odd;
  t[4 * step] = far_even - far_odd;
  t[5 * step] = y[3 * s];
}

RIND_BODY void
gather_outputs (const Vector *m, int s, Vector *y, int step)
{
  Vector near_sum = m[s] + m[2 * s], near_gap = m[s] - m[2 * s], far_sum = m[3 * s] + m[4 * s],
         far_gap = m[3 * s] - m[4 * s];

  y[0] = m[0] + near_sum + far_sum;
  y[step] = near_gap + 2 * far_gap;
  y[2 * step] = near_sum + 4 * far_sum;
  y[3 * step] = near_gap + 8 * far_gap + m[5 * s];
}

RIND_BODY void
spread_taps (const Vector *g, int s, Vector *t, int step)
{
  Vector near = (g[0] + g[2 * s]) / -6, far = g[0] / 24 + g[2 * s] / 6;

  t[0] = g[0] / 4;
  t[step] = near - g[s] / 6;
  t[2 * step] = near + g[s] / 6;
  t[3 * step] = far + g[s] / 12;
  t[4 * step] = far - g[s] / 12;
  t[5 * step] = g[2 * s];
}

RIND_BODY void
gather_taps (const Vector *m, int s, Vector *g, int step)
{
  Vector near_sum = (m[s] + m[2 * s]) / 6, far_sum = m[3 * s] + m[4 * s];

  g[0] = m[0] / 4 - near_sum + far_sum / 24;
  g[step] = (m[2 * s] - m[s]) / 6 + (m[3 * s] - m[4 * s]) / 12;
  g[2 * step] = far_sum / 6 - near_sum + m[5 * s];
}

/* From a square of SIDE to the points. */
RIND_BODY void
spread (LineTransform *line, int side, const float *const *square, int n_channels, float *points, size_t step)
{
  for (int c = 0; c < n_channels; c += RIND_TILE_LANES)
    {
      Vector column[IN], half[IN * IN];

      for (int j = 0; j < side; j++)
        {
          for (int i = 0; i < side; i++)
            column[i] = VECTOR (square[i * side + j] + c);
          line (column, 1, &half[j], IN);
        }
      for (int i = 0; i < IN; i++)
        line (&half[i * IN], 1, &VECTOR (points + i * IN * step + c), step / RIND_TILE_LANES);
    }
}

/* From the points to a square of SIDE, whose places are N_CHANNELS apart. */
RIND_BODY void
gather (LineTransform *line, int side, const float *points, size_t step, int n_channels, float *square)
{
  for (int c = 0; c < n_channels; c += RIND_TILE_LANES)
    {
      Vector half[IN * OUT];

      for (int i = 0; i < IN; i++)
        line (&VECTOR (points + i * IN * step + c), step / RIND_TILE_LANES, &half[i * OUT], 1);
      for (int j = 0; j < side; j++)
        line (&half[j], OUT, &VECTOR (square + j * n_channels + c), side * n_channels / RIND_TILE_LANES);
    }
}

RIND_BODY void
spread_array (LineTransform *line, int side, RindTile tile, const RindArray *array, float *points, size_t step)
{
  const float *square[IN * IN];
  int rows[IN * IN];

  find_rows (tile, array, side, rows);
  for (int i = 0; i < side * side; i++)
    square[i] = rows[i] >= 0 ? rind_row (array, rows[i]).data : zeros;
  spread (line, side, square, array->dims.c, points, step);
}

RIND_VECTORISED void
rind_tile_from_inputs (RindTile tile, const RindArray *x, float *points, size_t step)
{
  spread_array (spread_inputs, IN, tile, x, points, step);
}

RIND_VECTORISED void
rind_tile_from_outputs (RindTile tile, const RindArray *dy, float *points, size_t step)
{
  spread_array (spread_outputs, OUT, tile, dy, points, step);
}

RIND_VECTORISED void
rind_tile_to_outputs (RindTile tile, const float *points, size_t step, const RindCall *conv)
{
  const RindArray *bias = &conv->in[RIND_CONV_BIAS], *residual = &conv->in[RIND_CONV_RESIDUAL];
  int n_channels = conv->out.dims.c, rows[OUT * OUT];
  _Alignas(64) float sums[OUT * OUT * RIND_MOST_TILE_CHANNELS];
  RindRow all = { sums, RIND_FLOAT32 };

  find_rows (tile, &conv->out, OUT, rows);
  gather (gather_outputs, OUT, points, step, n_channels, sums);
  for (int i = 0; i < OUT * OUT; i++)
    {
      float *row = sums + i * n_channels;
      const float *before = residual->data != NULL && !conv->parameters.adds_last && rows[i] >= 0
                                ? rind_row (residual, rows[i]).data
                                : zeros;

      for (int c = 0; c < n_channels; c += RIND_TILE_LANES)
        VECTOR (row + c) +=
            VECTOR ((bias->data != NULL ? (const float *) bias->data : zeros) + c) + VECTOR (before + c);
    }
  rind_activate_row (conv->parameters.activation, all, all, OUT * OUT * n_channels);
  for (int i = 0; i < OUT * OUT; i++)
    if (rows[i] >= 0)
      {
        float *out = rind_row (&conv->out, rows[i]).data;
        const float *after = conv->parameters.adds_last ? rind_row (residual, rows[i]).data : zeros;

        for (int c = 0; c < n_channels; c += RIND_TILE_LANES)
          VECTOR (out + c) = VECTOR (sums + i * n_channels + c) + VECTOR (after + c);
      }
}

RIND_VECTORISED void
rind_points_from_taps (const float *taps, bool reverses, int n_inputs, float *points, size_t step)
{
  const float *square[TAPS * TAPS];

  for (int i = 0; i < TAPS * TAPS; i++)
    square[i] = taps + (reverses ? TAPS * TAPS - 1 - i : i) * n_inputs;
  spread (spread_taps, TAPS, square, n_inputs, points, step);
}

RIND_VECTORISED void
rind_points_to_taps (const float *points, size_t step, int n_inputs, float *taps)
{
  gather (gather_taps, TAPS, points, step, n_inputs, taps);
}
