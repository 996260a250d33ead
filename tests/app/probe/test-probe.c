/* The leaf, its poses, and the readings of a real network. */
#include "app/evaluate/rind-evaluate.h"
#include "app/inspect/rind-insight.h"
#include "app/probe/rind-sweep.h"
#include "io/models/rind-model-file.h"
#include "io/photos/rind-photo.h"
#include "tests/support/rind-test.h"

#define WIDTH 1792
#define HEIGHT 1200

static const guint8 foliage[] = { 50, 130, 40 }, unripe[] = { 90, 220, 60 };

/* Soil with foliage along its left edge, and a fruit that is greener than the foliage. */
static RindProbe *
probe_new (GRand *random)
{
  RindPoint centre = { g_rand_double_range (random, 700, WIDTH), g_rand_double_range (random, 0, HEIGHT) };
  g_autoptr (RindRing) ring = rind_test_random_ring (random, centre, g_rand_double_range (random, 30, 200), 64);
  g_autoptr (RindRing) edge = rind_ring_new_from_box ((RindBox){ 0, 0, 300, HEIGHT });
  g_autoptr (RindMask) leaves = rind_mask_new_from_rings (WIDTH, HEIGHT, &edge, 1);
  g_autoptr (RindFruitSet) set = rind_fruit_set_new (WIDTH, HEIGHT, 1);
  g_autoptr (RindImage) image = rind_image_new (WIDTH, HEIGHT);

  set->fruit[0].mask = rind_mask_new_from_rings (WIDTH, HEIGHT, &ring, 1);
  rind_fruit_measure (&set->fruit[0], set);
  memset (image->pixels, 110, 3 * WIDTH * HEIGHT);
  rind_mask_paint (leaves, (RindRegion){ 0, 0, WIDTH, HEIGHT }, image->pixels, foliage, 3);
  rind_mask_paint (set->fruit[0].mask, (RindRegion){ 0, 0, WIDTH, HEIGHT }, image->pixels, unripe, 3);
  return rind_probe_new (image, set, 0);
}

/* In the photo's pixels, which are a quarter of the view's. */
static double
measure_colour (const RindImage *image, const guint8 *colour)
{
  double area = 0;

  for (int i = 0; i < image->width * image->height; i++)
    area += 4 * (ABS (image->pixels[3 * i + 1] - colour[1]) < 45 && ABS (image->pixels[3 * i] - colour[0]) < 20);
  return area;
}

static void
test_covering (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (int trial = 0; trial < 12; trial++)
    {
      g_autoptr (RindProbe) probe = probe_new (random);
      double share = g_rand_double_range (random, 0.1, 0.8), area = probe->fruit->n_pixels;
      RindLeafPose pose = rind_probe_find_pose (probe, g_rand_double_range (random, 0, 2 * G_PI), share);
      g_autoptr (RindImage) beside = rind_probe_compose (probe, probe->start), over = rind_probe_compose (probe, pose);

      g_assert_cmpfloat_with_epsilon (measure_colour (beside, unripe) / area, 1, 0.05);
      g_assert_cmpfloat_with_epsilon (measure_colour (over, unripe) / area, 1 - share, 0.05);
      g_assert_cmpfloat (measure_colour (over, foliage) / area, >, share - 0.05);
    }
}

static void
test_tiny_photo (void)
{
  g_autoptr (RindFruitSet) set = rind_fruit_set_new (2, 1, 1);
  g_autoptr (RindImage) image = rind_image_new (2, 1);

  memset (image->pixels, 80, 6);
  set->fruit[0].mask = rind_mask_new (2, 1, (guint32[]){ 0, 2 }, 2);
  rind_fruit_measure (&set->fruit[0], set);

  g_autoptr (RindProbe) probe = rind_probe_new (image, set, 0);
  g_autoptr (RindImage) composed = rind_probe_compose (probe, rind_probe_find_pose (probe, 0, 0.5));

  g_assert_cmpint (composed->width, ==, RIND_VIEW_SIDE);
}

static RindSegmenter *
segmenter_new (void)
{
  g_autoptr (RindModel) model = rind_model_open (RIND_DEFAULT_MODEL, NULL);

  return rind_segmenter_new (model, RIND_DEVICE_CPU, NULL);
}

static void
test_cancelling (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  g_autoptr (RindProbe) probe = probe_new (random);
  g_autoptr (RindSegmenter) segmenter = segmenter_new ();
  g_autoptr (RindReport) report = rind_report_new (NULL, NULL);
  g_autoptr (GError) error = NULL;
  RindSweep sweep;

  g_cancellable_cancel (rind_report_get_cancellable (report));
  g_assert_false (rind_sweep_fruit (&sweep, probe, segmenter, report, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* The surroundings alone give the outline that the whole photo gives, and a leaf takes its part away. */
static void
test_real_fruit (void)
{
  g_autofree char *path = rind_test_dup_shared_path ("photos/tomato-laboro/train.json");
  if (path == NULL)
    return;

  g_autoptr (RindReport) report = rind_report_new (NULL, NULL);
  RindEvaluateOptions options = { .sources = (const char *[]){ path, NULL },
                                  .needs_photos = TRUE,
                                  .rules.measures = RIND_MEASURE_OCCLUSION | RIND_MEASURE_SEGM };
  g_autoptr (RindEvaluation) evaluation = rind_evaluate (path, &options, report, NULL);
  const RindAnnotation *photo = evaluation->photos[3].annotation;
  const RindFruitSet *set = evaluation->photos[3].fruit;
  g_autoptr (RindImage) image = rind_photo_load (photo->photo_path, 0, NULL, NULL, NULL);
  g_autoptr (RindSegmenter) segmenter = segmenter_new ();
  g_autoptr (RindView) view = rind_segmenter_encode (segmenter, image, photo->width, photo->height, NULL);
  g_autoptr (RindInsight) whole = rind_insight_new (segmenter, view, NULL, NULL);
  int fruit = 0;

  while (set->fruit[fruit].occlusion.level != RIND_LEVEL_NONE)
    fruit++;

  g_autoptr (RindProbe) probe = rind_probe_new (image, set, fruit);
  g_autoptr (RindProbeReading) bare = rind_probe_measure (probe, segmenter, (RindLeafPose){ 0 }, NULL, NULL);
  g_autoptr (RindProbeReading) covered =
      rind_probe_measure (probe, segmenter, rind_probe_find_pose (probe, 0, 0.3), NULL, NULL);
  double iou, score = rind_insight_find_outline (whole, probe->fruit, &iou)->score;

  g_assert_cmpfloat_with_epsilon (bare->iou, iou, 0.03);
  g_assert_cmpfloat_with_epsilon (bare->score, score, 0.1);
  g_assert_cmpfloat_with_epsilon (covered->hidden, 0.3, 0.04);
  g_assert_cmpfloat (covered->iou, >, 0.6);
  g_assert_cmpfloat (rind_ring_signed_area (covered->outline), <, 0.9 * rind_ring_signed_area (bare->outline));
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/probe/covering", test_covering);
  g_test_add_func ("/probe/tiny-photo", test_tiny_photo);
  g_test_add_func ("/probe/cancelling", test_cancelling);
  g_test_add_func ("/probe/real-fruit", test_real_fruit);
  return g_test_run ();
}
