/* Fits a photo to the network, and brings its contours back to the photo, scored and without duplicates. */
#include "engine/inference/rind-segmenter.h"

#include <glib/gi18n.h>
#include <math.h>

#include "engine/geometry/masks/rind-mask.h"
#include "engine/inference/rind-detections.h"
#include "engine/inference/rind-runner.h"

#define LEAST_DETECTOR_SCORE 0.05
#define MOST_OVERLAP 0.6

struct _RindSegmenter
{
  RindModel *model;
  RindNetwork network;
  RindRuntime *runtime;
  RindRunner *runner;
  char *description;
};

struct _RindView
{
  const RindNetwork *network;
  RindMaps *maps;
  RindPoint photo_size;
  RindPoint scale; /* the photo's pixels to one of the view's */
};

RindSegmenter *
rind_segmenter_new (RindModel *model, RindDevice device, GError **error)
{
  g_autofree RindSegmenter *self = g_new0 (RindSegmenter, 1);

  if (!rind_network_init (&self->network, model, error)
      || (self->runtime = rind_device_open (device, &self->description, error)) == NULL)
    return NULL;
  self->model = rind_model_ref (model);
  self->runner = rind_runner_new (self->runtime, model, &self->network);
  return g_steal_pointer (&self);
}

void
rind_segmenter_free (RindSegmenter *self)
{
  rind_runner_free (self->runner);
  rind_runtime_free (self->runtime);
  rind_model_unref (self->model);
  g_free (self->description);
  g_free (self);
}

RindModel *
rind_segmenter_get_model (const RindSegmenter *self)
{
  return self->model;
}

const char *
rind_segmenter_get_device (const RindSegmenter *self)
{
  return rind_runtime_get_backend (self->runtime)->name;
}

const char *
rind_segmenter_get_precision (const RindSegmenter *self)
{
  return rind_runtime_get_backend (self->runtime)->map_type == RIND_FLOAT16 ? "fp16" : "fp32";
}

const char *
rind_segmenter_get_description (const RindSegmenter *self)
{
  return self->description;
}

const char *
rind_segmenter_get_stage_name (const RindSegmenter *self, int stage)
{
  if (self->network.detects_boxes && stage-- == 0)
    return _("Box");
  return _(self->network.stage_names[stage]);
}

static void
blame_model (const RindSegmenter *self, GError **error)
{
  g_autofree char *shown = g_filename_display_name (self->model->path);

  g_prefix_error (error, _("The model %s could not be run: "), shown);
}

RindImage *
rind_fit_to_view (const RindImage *image, int photo_width, int photo_height)
{
  double zoom = (double) RIND_VIEW_SIDE / MAX (photo_width, photo_height);

  return rind_image_resize (image, MAX (lrint (photo_width * zoom), 1), MAX (lrint (photo_height * zoom), 1));
}

RindView *
rind_segmenter_encode (RindSegmenter *self, const RindImage *image, int photo_width, int photo_height, GError **error)
{
  g_autoptr (RindImage) fitted = rind_fit_to_view (image, photo_width, photo_height);

  return rind_segmenter_encode_part (self, fitted, photo_width, photo_height, error);
}

RindView *
rind_segmenter_encode_part (RindSegmenter *self, const RindImage *part, double width, double height, GError **error)
{
  RindView view = {
    .network = &self->network,
    .maps = rind_runner_encode (self->runner, part, error),
    .photo_size = { width, height },
    .scale = { width / part->width, height / part->height },
  };

  if (view.maps != NULL)
    return g_memdup2 (&view, sizeof view);
  blame_model (self, error);
  return NULL;
}

void
rind_view_free (RindView *view)
{
  rind_maps_free (view->maps);
  g_free (view);
}

/* The best score of any level of the detector, on the finest level's grid. */
static void
fill_from_boxes (RindHeatMap *map, const RindDetection *cells)
{
  for (int shift = 0; shift < 3; cells += (map->width >> shift) * (map->height >> shift), shift++)
    for (int i = 0; i < map->width * map->height; i++)
      {
        int y = i / map->width >> shift, x = i % map->width >> shift;

        map->values[i] = MAX (map->values[i], cells[y * (map->width >> shift) + x].score);
      }
}

RindHeatMap *
rind_view_dup_heat_map (const RindView *view)
{
  const RindMaps *maps = view->maps;
  int step = view->network->detects_boxes ? 2 : 1, width = maps->dims.w / step, height = maps->dims.h / step;
  RindHeatMap *map = g_malloc0 (sizeof *map + width * height * sizeof *map->values);

  map->width = width;
  map->height = height;
  map->extent =
      (RindBox){ 0, 0, maps->dims.w * RIND_MAP_STRIDE * view->scale.x, maps->dims.h * RIND_MAP_STRIDE * view->scale.y };
  if (view->network->detects_boxes)
    fill_from_boxes (map, (const RindDetection *) maps->detector);
  else
    for (int i = 0; i < width * height; i++)
      for (int label = 0; label < maps->detector_dims.c; label++)
        map->values[i] = MAX (map->values[i], maps->detector[i * maps->detector_dims.c + label]);
  return map;
}

static GArray *
detect (const RindView *view, float least)
{
  const RindMaps *maps = view->maps;

  return view->network->detects_boxes
             ? rind_suppress_boxes ((const RindDetection *) maps->detector, maps->detector_dims.w, least)
             : rind_find_peaks (maps->detector, maps->detector_dims, least);
}

/* A disc of diameter d whose outline is off by e loses about 4e/d of its overlap. */
static double
expected_iou (const RindContours *contours)
{
  RindBox box = rind_ring_bounds (contours->stages[contours->n_stages - 1]);
  double size = MAX ((box.x1 - box.x0 + box.y1 - box.y0) / 2, 8), sum = 0;

  for (int i = 0; i < RIND_N_VERTICES; i++)
    sum += contours->errors[i];
  return exp (-4 * sum / RIND_N_VERTICES / size);
}

static RindOutline *
outline_new (const RindView *view, const RindDetection *prompt, const RindContours *contours)
{
  RindOutline *outline = g_new0 (RindOutline, 1);
  RindPoint scale = view->scale, origin = { 0, 0 };

  outline->label = prompt->label;
  outline->detector_score = prompt->score;
  outline->score = prompt->score * expected_iou (contours);
  if (view->network->detects_boxes)
    outline->stages[outline->n_stages++] = rind_ring_new_from_box (
        (RindBox){ prompt->x0 * scale.x, prompt->y0 * scale.y, prompt->x1 * scale.x, prompt->y1 * scale.y });
  for (int stage = 0; stage < contours->n_stages; stage++)
    outline->stages[outline->n_stages++] = rind_ring_transform (contours->stages[stage], scale, origin);

  outline->contour = rind_ring_new (outline->stages[outline->n_stages - 1]->points, RIND_N_VERTICES);
  for (int i = 0; i < RIND_N_VERTICES; i++)
    {
      RindPoint *point = &outline->contour->points[i];

      *point = (RindPoint){ CLAMP (point->x, 0, view->photo_size.x), CLAMP (point->y, 0, view->photo_size.y) };
      outline->errors[i] = contours->errors[i] * (scale.x + scale.y) / 2;
    }
  return outline;
}

void
rind_outline_free (RindOutline *outline)
{
  for (int stage = 0; stage < outline->n_stages; stage++)
    rind_ring_unref (outline->stages[stage]);
  g_clear_pointer (&outline->contour, rind_ring_unref);
  g_free (outline);
}

static GPtrArray *
outline_all (RindSegmenter *self, const RindView *view, const GArray *detections, GCancellable *cancellable,
             GError **error)
{
  const RindDetection *prompts = (const RindDetection *) detections->data;
  g_autoptr (GArray) contours =
      rind_runner_outline (self->runner, view->maps, prompts, detections->len, cancellable, error);

  if (contours == NULL)
    {
      blame_model (self, error);
      return NULL;
    }

  GPtrArray *outlines = g_ptr_array_new_full (contours->len, (GDestroyNotify) rind_outline_free);

  for (guint i = 0; i < contours->len; i++)
    g_ptr_array_add (outlines, outline_new (view, &prompts[i], &g_array_index (contours, RindContours, i)));
  return outlines;
}

static int
by_falling_score (gconstpointer a, gconstpointer b)
{
  double score_a = (*(RindOutline *const *) a)->score, score_b = (*(RindOutline *const *) b)->score;

  return (score_a < score_b) - (score_a > score_b);
}

/* By the overlap of masks in the view's pixels: that of boxes would take a half-hidden fruit for its neighbour. */
static void
drop_duplicates (GPtrArray *outlines, const RindView *view, double min_score)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) rind_mask_unref);
  RindDims dims = view->maps->dims;

  g_ptr_array_sort (outlines, by_falling_score);
  while (kept->len < outlines->len)
    {
      const RindOutline *outline = outlines->pdata[kept->len];
      g_autoptr (RindRing) ring = rind_ring_transform (
          outline->contour, (RindPoint){ 1 / view->scale.x, 1 / view->scale.y }, (RindPoint){ 0, 0 });
      g_autoptr (RindMask) mask =
          rind_mask_new_from_rings (dims.w * RIND_MAP_STRIDE, dims.h * RIND_MAP_STRIDE, &ring, 1);
      gint64 area = rind_mask_area (mask);
      gboolean is_wanted = outline->score >= min_score && area > 0;

      for (guint i = 0; is_wanted && i < kept->len; i++)
        {
          gint64 shared = rind_mask_overlap (mask, kept->pdata[i]);

          is_wanted = shared == 0 || shared <= MOST_OVERLAP * (area + rind_mask_area (kept->pdata[i]) - shared);
        }
      if (is_wanted)
        g_ptr_array_add (kept, g_steal_pointer (&mask));
      else
        g_ptr_array_remove_index (outlines, kept->len);
    }
}

GPtrArray *
rind_segmenter_propose (RindSegmenter *self, const RindView *view, double min_score, GCancellable *cancellable,
                        GError **error)
{
  g_autoptr (GArray) detections = detect (view, MAX (min_score, LEAST_DETECTOR_SCORE));
  GPtrArray *outlines = outline_all (self, view, detections, cancellable, error);

  if (outlines != NULL)
    drop_duplicates (outlines, view, min_score);
  return outlines;
}

GPtrArray *
rind_segmenter_outline_best (RindSegmenter *self, const RindView *view, int n_outlines, GError **error)
{
  for (float least = LEAST_DETECTOR_SCORE;; least /= 4)
    {
      g_autoptr (GArray) detections = detect (view, least);

      if ((int) detections->len >= n_outlines || least == 0)
        return outline_all (self, view, g_array_set_size (detections, MIN ((int) detections->len, n_outlines)), NULL,
                            error);
    }
}

GPtrArray *
rind_segmenter_segment (RindSegmenter *self, const RindImage *image, int photo_width, int photo_height,
                        double min_score, GCancellable *cancellable, GError **error)
{
  g_autoptr (RindView) view = rind_segmenter_encode (self, image, photo_width, photo_height, error);

  return view != NULL ? rind_segmenter_propose (self, view, min_score, cancellable, error) : NULL;
}
