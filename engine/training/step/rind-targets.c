/* Works out on the host what the losses aim at, and the sloppy prompts and contours that teach a network to recover. */
#include "engine/training/step/rind-targets.h"

#include <math.h>

#define N_WOBBLE_WAVES 8

/* The values of the inputs, by tensor. */
typedef struct
{
  const RindBatch *batch;
  RindDice dice;
  GHashTable *values;
} Filling;

static float *
values_of (Filling *self, const RindTensor *input)
{
  float *values = g_hash_table_lookup (self->values, input);

  if (values == NULL)
    g_hash_table_insert (self->values, (gpointer) input, values = g_malloc0 (rind_tensor_get_size (input)));
  return values;
}

static float *
row_of (Filling *self, const RindTensor *input, int contour)
{
  return values_of (self, input) + contour * (rind_dims_count (input->dims) / input->dims.n);
}

static float *
draw (Filling *self, gboolean is_normal, int per_contour)
{
  float *values = g_new (float, self->batch->shape.n_contours *per_contour);

  self->dice.draw (self->dice.data, is_normal, values, self->batch->shape.n_contours * per_contour);
  return values;
}

/* A Gaussian on the cell of the box's middle, with a tenth of its sides for deviations. Returns whether it is a new
 * peak. */
static gboolean
add_bell (float *heat, RindDims dims, const RindDetection *box)
{
  int middle_x = floorf ((box->x0 + box->x1) / (2 * RIND_MAP_STRIDE)),
      middle_y = floorf ((box->y0 + box->y1) / (2 * RIND_MAP_STRIDE));
  float sigma_x = MAX ((box->x1 - box->x0) / (10 * RIND_MAP_STRIDE), 0.6F),
        sigma_y = MAX ((box->y1 - box->y0) / (10 * RIND_MAP_STRIDE), 0.6F);
  int reach_x = 5 * sigma_x, reach_y = 5 * sigma_y;
  gboolean is_new = FALSE;

  for (int y = MAX (middle_y - reach_y, 0); y <= MIN (middle_y + reach_y, dims.h - 1); y++)
    for (int x = MAX (middle_x - reach_x, 0); x <= MIN (middle_x + reach_x, dims.w - 1); x++)
      {
        float *goal = &heat[(y * dims.w + x) * dims.c + (int) box->label];
        float dx = (x - middle_x) / sigma_x, dy = (y - middle_y) / sigma_y, value = expf (-(dx * dx + dy * dy) / 2);

        is_new |= value == 1 && *goal < 1;
        *goal = MAX (*goal, value);
      }
  return is_new;
}

static void
fill_heat (Filling *self, const RindTargets *targets)
{
  RindBatchShape shape = self->batch->shape;

  *values_of (self, targets->n_peaks) = 0;
  for (int image = 0; image < shape.n_images; image++)
    {
      float *heat = row_of (self, targets->heat, image);

      for (int i = image * shape.n_boxes; i < (image + 1) * shape.n_boxes; i++)
        if (self->batch->boxes[i].label >= 0)
          *values_of (self, targets->n_peaks) += add_bell (heat, targets->heat->dims, &self->batch->boxes[i]);
    }
}

/* Left, top, right and bottom. */
static void
find_bounds (const RindTrueContour *contour, float *bounds)
{
  for (int side = 0; side < 4; side++)
    {
      bounds[side] = contour->vertices[0][side % 2];
      for (int i = 1; i < RIND_N_VERTICES; i++)
        bounds[side] = (side < 2 ? fminf : fmaxf) (bounds[side], contour->vertices[i][side % 2]);
    }
}

/* Top, right, bottom and left. Each is the middle of the stretch that lies within BAND of that border. */
static void
find_extremes (const RindTrueContour *contour, const float *bounds, float band, float *extremes)
{
  for (int point = 0; point < 4; point++)
    {
      int side = (point + 1) % 4, across = side % 2, n_near = 0;
      float sum = 0;

      for (int i = 0; i < RIND_N_VERTICES; i++)
        if (fabsf (contour->vertices[i][across] - bounds[side]) <= band)
          {
            sum += contour->vertices[i][1 - across];
            n_near++;
          }
      extremes[2 * point + across] = bounds[side];
      extremes[2 * point + 1 - across] = sum / n_near;
    }
}

static void
fill_ellipse (const float *bounds, float *ellipse)
{
  for (int i = 0; i < RIND_N_VERTICES; i++)
    for (int c = 0; c < 2; c++)
      {
        float angle = 2 * G_PI * i / RIND_N_VERTICES;

        ellipse[2 * i + c] =
            (bounds[c] + bounds[2 + c] + (bounds[2 + c] - bounds[c]) * (c == 0 ? sinf (angle) : -cosf (angle))) / 2;
      }
}

/* A box or a centre, about as far off as a detector's. */
static void
fill_prompt (const float *bounds, const float *sloppiness, const float *noise, int size, float *prompt)
{
  for (int i = 0; i < size; i++)
    {
      float extent = bounds[2 + i % 2] - bounds[i % 2];

      prompt[i] = size == 4 ? bounds[i] + CLAMP (noise[i], -2, 2) * 0.1F * *sloppiness * extent
                            : bounds[i] + extent / 2 + noise[i] * (0.06F * extent + 1);
    }
}

/* The places that the batch leaves empty hold a speck, and weigh nothing. */
static void
fill_contours (Filling *self, const RindTargets *targets)
{
  static const RindTrueContour speck;
  const RindBatch *batch = self->batch;
  int prompt_size = targets->prompts->dims.c, n_keys = 0;
  g_autofree float *sloppiness = prompt_size == 4 ? draw (self, FALSE, 1) : g_new0 (float, batch->shape.n_contours);
  g_autofree float *noise = draw (self, TRUE, prompt_size);

  for (int i = 0; i < batch->n_true_contours * RIND_N_VERTICES; i++)
    n_keys += batch->contours[i / RIND_N_VERTICES].is_key[i % RIND_N_VERTICES] != 0;

  for (int n = 0; n < batch->shape.n_contours; n++)
    {
      const RindTrueContour *contour = n < batch->n_true_contours ? &batch->contours[n] : &speck;
      float bounds[4], *units = row_of (self, targets->units, n), *key_weights = row_of (self, targets->key_weights, n);

      find_bounds (contour, bounds);
      units[0] = MAX ((bounds[2] - bounds[0] + bounds[3] - bounds[1]) / 2, 8);
      units[1] = contour != &speck ? 1.0F / batch->n_true_contours : 0;
      *row_of (self, targets->owners, n) = contour->image;
      memcpy (row_of (self, targets->truth, n), contour->vertices, sizeof contour->vertices);
      for (int i = 0; i < RIND_N_VERTICES; i++)
        key_weights[i] = contour->is_key[i] ? 1.0F / n_keys : 0;
      fill_prompt (bounds, &sloppiness[n], &noise[n * prompt_size], prompt_size, row_of (self, targets->prompts, n));
      if (targets->extremes != NULL)
        find_extremes (contour, bounds, 0.02F * units[0], row_of (self, targets->extremes, n));
      if (targets->ellipses != NULL)
        fill_ellipse (bounds, row_of (self, targets->ellipses, n));
    }
}

/* Half of the contours get smooth noise of up to a tenth of their size, as a rough polygon has. */
static void
fill_wobble (Filling *self, const RindTensor *input)
{
  g_autofree float *phases = draw (self, FALSE, 2 * N_WOBBLE_WAVES);
  g_autofree float *heights = draw (self, TRUE, 2 * N_WOBBLE_WAVES);
  g_autofree float *luck = draw (self, FALSE, 1);

  for (int n = 0; n < input->dims.n; n++)
    {
      float *offsets = row_of (self, input, n), strength = MAX (2 * luck[n] - 1, 0);

      for (int wave = 0; strength > 0 && wave < 2 * N_WOBBLE_WAVES; wave++)
        {
          int order = wave % N_WOBBLE_WAVES, drawn = n * 2 * N_WOBBLE_WAVES + wave;
          float height = 8 * 0.1F * strength * strength * heights[drawn] / (1 + order / 2.0F); /* in eighths */

          for (int i = 0; i < RIND_N_VERTICES; i++)
            offsets[2 * i + wave / N_WOBBLE_WAVES] +=
                height * cosf (2 * G_PI * ((float) order * i / RIND_N_VERTICES + phases[drawn]));
        }
    }
}

/* A contour's luck, and then for each pin a draw for every vertex and one for the reach. */
static void
fill_pins (Filling *self, const RindTensor *input)
{
  for (int part = 0, filled = 0; filled < input->dims.c; part++)
    {
      int count = part % 2 == 0 ? 1 : RIND_N_VERTICES;
      g_autofree float *drawn = draw (self, FALSE, count);

      for (int n = 0; n < input->dims.n; n++)
        memcpy (row_of (self, input, n) + filled, drawn + n * count, count * sizeof *drawn);
      filled += count;
    }
}

gboolean
rind_targets_write (const RindTargets *self, const RindBatch *batch, RindDice dice, RindProgram *program,
                    GError **error)
{
  g_autoptr (GHashTable) values = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Filling filling = { batch, dice, values };
  GHashTableIter iter;
  gpointer input, value;

  if (self->heat != NULL)
    fill_heat (&filling, self);
  if (self->truth != NULL)
    fill_contours (&filling, self);
  for (int i = 0; i < self->n_coachings; i++)
    {
      fill_wobble (&filling, self->coachings[i].wobble);
      fill_pins (&filling, self->coachings[i].pins);
    }

  g_hash_table_iter_init (&iter, values);
  while (g_hash_table_iter_next (&iter, &input, &value))
    if (!rind_program_write (program, input, value, error))
      return FALSE;
  return rind_program_write (program, self->pixels, batch->pixels, error)
         && (self->boxes == NULL || rind_program_write (program, self->boxes, batch->boxes, error));
}
