/* Fails until the networks exist, so that callers can link. */
#include "engine/inference/rind-segmenter.h"
#include "io/models/rind-model-file.h"
const char *const *
rind_get_bundled_models (void)
{
  static const char *const n[] = { "strawsnake", "green-fruit", NULL };
  return n;
}
RindModel *
rind_model_open (const char *name, GError **error)
{
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "not built yet");
  return NULL;
}
RindModel *
rind_model_ref (RindModel *model)
{
  return model;
}
void
rind_model_unref (RindModel *model)
{
}
void
rind_outline_free (RindOutline *o)
{
  g_free (o);
}
RindSegmenter *
rind_segmenter_new (RindModel *model, RindDevice device, GError **error)
{
  return NULL;
}
void
rind_segmenter_free (RindSegmenter *self)
{
}
RindModel *
rind_segmenter_get_model (const RindSegmenter *self)
{
  return NULL;
}
const char *
rind_segmenter_get_device (const RindSegmenter *self)
{
  return NULL;
}
const char *
rind_segmenter_get_precision (const RindSegmenter *self)
{
  return NULL;
}
const char *
rind_segmenter_get_description (const RindSegmenter *self)
{
  return NULL;
}
const char *
rind_segmenter_get_stage_name (const RindSegmenter *self, int stage)
{
  return NULL;
}
RindView *
rind_segmenter_encode (RindSegmenter *self, const RindImage *image, int photo_width, int photo_height, GError **error)
{
  return NULL;
}
void
rind_view_free (RindView *view)
{
}
RindHeatMap *
rind_view_dup_heat_map (const RindView *view)
{
  return NULL;
}
GPtrArray *
rind_segmenter_propose (RindSegmenter *self, const RindView *view, double min_score, GCancellable *cancellable,
                        GError **error)
{
  return NULL;
}
GPtrArray *
rind_segmenter_segment (RindSegmenter *self, const RindImage *image, int photo_width, int photo_height,
                        double min_score, GCancellable *cancellable, GError **error)
{
  return NULL;
}
