/* Peak finding and non-maximum suppression. */
#include "engine/inference/rind-detections.h"

#include "engine/geometry/rind-ring.h"

#define MOST_BOX_OVERLAP 0.6

static int
by_falling_score (gconstpointer a, gconstpointer b)
{
  float score_a = ((const RindDetection *) a)->score, score_b = ((const RindDetection *) b)->score;

  return (score_a < score_b) - (score_a > score_b);
}

static gboolean
is_peak (const float *heat, RindDims dims, int y, int x)
{
  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, dims.h - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, dims.w - 1); column++)
      if (heat[(row * dims.w + column) * dims.c] > heat[(y * dims.w + x) * dims.c])
        return FALSE;
  return TRUE;
}

GArray *
rind_find_peaks (const float *heat, RindDims dims, float least)
{
  GArray *peaks = g_array_new (FALSE, FALSE, sizeof (RindDetection));

  for (int y = 0; y < dims.h; y++)
    for (int x = 0; x < dims.w; x++)
      for (int label = 0; label < dims.c; label++)
        {
          float score = heat[(y * dims.w + x) * dims.c + label];

          if (score >= least && is_peak (heat + label, dims, y, x))
            {
              float centre_x = (x + 0.5F) * RIND_MAP_STRIDE, centre_y = (y + 0.5F) * RIND_MAP_STRIDE;

              g_array_append_vals (peaks, &(RindDetection){ centre_x, centre_y, centre_x, centre_y, score, label }, 1);
            }
        }
  g_array_sort (peaks, by_falling_score);
  return g_array_set_size (peaks, MIN (peaks->len, RIND_MAX_DETECTIONS));
}

static RindBox
box_of (const RindDetection *detection)
{
  return (RindBox){ detection->x0, detection->y0, detection->x1, detection->y1 };
}

GArray *
rind_suppress_boxes (const RindDetection *cells, int n_cells, float least)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (RindDetection));
  guint n_kept = 0;

  for (int i = 0; i < n_cells; i++)
    if (cells[i].score >= least)
      g_array_append_val (found, cells[i]);
  g_array_sort (found, by_falling_score);

  RindDetection *boxes = (RindDetection *) found->data;

  for (guint i = 0; i < found->len && n_kept < RIND_MAX_DETECTIONS; i++)
    {
      guint better = 0;

      while (better < n_kept && rind_box_iou (box_of (&boxes[better]), box_of (&boxes[i])) <= MOST_BOX_OVERLAP)
        better++;
      if (better == n_kept)
        boxes[n_kept++] = boxes[i];
    }
  return g_array_set_size (found, n_kept);
}
