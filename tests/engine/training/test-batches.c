/* Whatever augmentation does to the pixels, it must do to the shapes. */
#include "engine/training/batches/rind-feeder.h"
#include "engine/training/batches/rind-single-ring.h"
#include "tests/engine/training/discs.h"
#include "tests/support/rind-test.h"

#define BRIGHT 190 /* above the padding */

static const RindAugmentation strong = { .tile_side = 160, .focus = 0.7, .zoom = 0.5, .turns = 0.5 };

static double
area_as_one (RindBox a, RindBox b, const RindRing *cover)
{
  g_autoptr (RindRing) first = rind_ring_new_from_box (a);
  g_autoptr (RindRing) second = rind_ring_new_from_box (b);
  g_autoptr (RindRing) ring = rind_single_ring ((RindRing *[]){ first, second }, 2, cover);

  return ring != NULL ? rind_ring_signed_area (ring) : 0;
}

static void
test_single_ring (void)
{
  g_autoptr (RindRing) hole = rind_ring_new_from_box ((RindBox){ 40, 40, 60, 60 });
  g_autoptr (RindRing) edge = rind_ring_new_from_box ((RindBox){ 80, -10, 110, 110 });
  g_autoptr (RindRing) all = rind_ring_new_from_box ((RindBox){ -10, -10, 110, 110 });
  RindBox left = { 0, 0, 50, 100 }, right = { 50, 0, 100, 100 }, anticlockwise = { 100, 0, 50, 100 };

  g_assert_cmpfloat_with_epsilon (area_as_one (left, (RindBox){ 58, 0, 100, 100 }, NULL), 10000, 100); /* a stem */
  g_assert_cmpfloat_with_epsilon (area_as_one (left, (RindBox){ 90, 0, 100, 100 }, NULL), 5000, 60);   /* far apart */
  g_assert_cmpfloat_with_epsilon (area_as_one (left, anticlockwise, NULL), 10000, 100);
  g_assert_cmpfloat_with_epsilon (area_as_one (left, right, hole), 10000, 100);
  g_assert_cmpfloat_with_epsilon (area_as_one (left, right, edge), 8000, 100);
  g_assert_cmpfloat (area_as_one (left, right, all), ==, 0);
  g_assert_cmpfloat (area_as_one ((RindBox){ 5, 5, 5, 9 }, (RindBox){ 5, 9, 5, 20 }, NULL), ==, 0);
}

typedef struct
{
  int bright, bright_in_boxes, in_contours, bright_in_contours, n_boxes;
} Tally;

static gboolean
is_bright (const RindBatch *batch, int image, int x, int y)
{
  return batch->pixels[(((gsize) image * batch->shape.height + y) * batch->shape.width + x) * 3] > BRIGHT;
}

static void
tally_boxes (Tally *tally, const RindBatch *batch, int image)
{
  const RindDetection *boxes = batch->boxes + image * batch->shape.n_boxes;
  int n_boxes = 0;

  while (n_boxes < batch->shape.n_boxes && boxes[n_boxes].label >= 0)
    n_boxes++;
  tally->n_boxes += n_boxes;
  for (int i = 0; i < batch->shape.width * batch->shape.height; i++)
    {
      int x = i % batch->shape.width, y = i / batch->shape.width, is_boxed = FALSE;

      if (!is_bright (batch, image, x, y))
        continue;
      for (const RindDetection *box = boxes; box < boxes + n_boxes; box++)
        is_boxed |= x + 1 > box->x0 && x < box->x1 && y + 1 > box->y0 && y < box->y1;
      tally->bright++;
      tally->bright_in_boxes += is_boxed;
    }
}

static void
tally_contour (Tally *tally, const RindBatch *batch, const RindTrueContour *contour)
{
  g_autoptr (RindRing) ring = rind_ring_new (NULL, RIND_N_VERTICES);
  int n_keys = 0;

  for (int i = 0; i < RIND_N_VERTICES; i++)
    {
      ring->points[i] = (RindPoint){ contour->vertices[i][0], contour->vertices[i][1] };
      n_keys += contour->is_key[i];
    }
  g_assert_cmpfloat (rind_ring_signed_area (ring), >, 0);
  g_assert_cmpint (n_keys, >=, 3);

  RindBox box = rind_ring_bounds (ring);

  for (int y = box.y0; y < MIN (box.y1, batch->shape.height); y += 2)
    for (int x = box.x0; x < MIN (box.x1, batch->shape.width); x += 2)
      if (rind_ring_contains (ring, (RindPoint){ x + 0.5, y + 0.5 }))
        {
          tally->in_contours++;
          tally->bright_in_contours += is_bright (batch, contour->image, x, y);
        }
}

static Tally
tally_batches (RindTruthKind kind, RindBatchShape shape, RindAugmentation augmentation)
{
  Discs discs = { kind, 0 };
  g_autoptr (RindFeeder) feeder = rind_feeder_new (discs_get_source (&discs, 5), shape, augmentation, 1, 0);
  Tally tally = { 0 };

  for (int step = 0; step < 8; step++)
    {
      const RindBatch *batch = rind_feeder_next (feeder, &(RindDice){ 0 });

      for (int image = 0; image < shape.n_images; image++)
        tally_boxes (&tally, batch, image);
      for (int i = 0; i < batch->n_true_contours; i++)
        tally_contour (&tally, batch, &batch->contours[i]);
    }
  return tally;
}

static void
assert_shapes_fit (Tally tally)
{
  g_assert_cmpfloat ((double) tally.bright_in_boxes / tally.bright, >, 0.98);
  g_assert_cmpfloat ((double) tally.bright_in_contours / tally.in_contours, >, 0.95);
}

static void
test_shapes_follow_pixels (void)
{
  assert_shapes_fit (tally_batches (RIND_TRUTH_OUTLINE, (RindBatchShape){ 3, 96, 64, 16, 6 }, strong));
  assert_shapes_fit (tally_batches (RIND_TRUTH_OUTLINE, (RindBatchShape){ 1, 384, 384, 64, 6 }, strong));
}

static void
test_occluders (void)
{
  RindBatchShape shape = { 3, 160, 160, 16, 12 };
  Tally plain = tally_batches (RIND_TRUTH_OUTLINE, shape, (RindAugmentation){ .tile_side = 160 });
  Tally hidden = tally_batches (RIND_TRUTH_OUTLINE, shape, (RindAugmentation){ .tile_side = 160, .occluders = 1 });

  assert_shapes_fit (hidden);
  g_assert_cmpint (hidden.n_boxes, >, plain.n_boxes);
  g_assert_cmpfloat ((double) hidden.bright / hidden.n_boxes, <, 0.9 * plain.bright / plain.n_boxes);
}

static void
test_what_is_no_outline (void)
{
  RindBatchShape shape = { 2, 160, 160, 16, 4 };
  Tally outlines = tally_batches (RIND_TRUTH_OUTLINE, shape, strong);
  Tally boxes = tally_batches (RIND_TRUTH_BOX, shape, strong), crowds = tally_batches (RIND_TRUTH_CROWD, shape, strong);

  g_assert_cmpint (boxes.n_boxes, >, 0);
  g_assert_cmpint (boxes.in_contours, ==, 0);
  g_assert_cmpint (crowds.n_boxes + crowds.in_contours, ==, 0);
  g_assert_cmpint (crowds.bright, <, outlines.bright / 100);
}

static void
test_fruit_beyond_the_boxes_are_hidden (void)
{
  assert_shapes_fit (tally_batches (RIND_TRUTH_OUTLINE, (RindBatchShape){ 2, 160, 160, 2, 4 }, strong));
}

static void
test_batch_follows_from_step (void)
{
  RindBatchShape shape = { 2, 64, 64, 16, 2 };
  RindAugmentation augmentation = { .tile_side = 64, .zoom = 0.3, .colour = 1, .greening = 0.5, .occluders = 0.5 };
  Discs discs = { 0 };
  RindPhotoSource source = discs_get_source (&discs, 3 * RIND_POOL_SIZE);
  g_autoptr (RindFeeder) early = rind_feeder_new (source, shape, augmentation, 7, 0);
  g_autoptr (RindFeeder) late = rind_feeder_new (source, shape, augmentation, 7, 5);
  const RindBatch *expected = rind_feeder_next (late, &(RindDice){ 0 });

  for (int step = 0; step <= 6; step++)
    {
      const RindBatch *batch = rind_feeder_next (early, &(RindDice){ 0 });

      g_assert_cmpint (memcmp (batch->pixels, expected->pixels, (gsize) 2 * 64 * 64 * 3) == 0, ==, step == 5);
    }
}

static void
test_pool_slides_over_many_photos (void)
{
  const int n_photos = 2 * RIND_POOL_SIZE;
  Discs discs = { 0 };
  g_autoptr (RindPhotoPool) pool = rind_photo_pool_new (discs_get_source (&discs, n_photos), 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < 8 * n_photos; i++)
    rind_specimen_unref (rind_photo_pool_draw (pool, i / 8, random));

  /* More than the photos, since the first ones made room and came round again; far fewer than the draws. */
  g_assert_cmpint (discs.n_loads, >, n_photos);
  g_assert_cmpint (discs.n_loads, <=, n_photos + RIND_POOL_SIZE);
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/batches/single-ring", test_single_ring);
  g_test_add_func ("/batches/shapes-follow-pixels", test_shapes_follow_pixels);
  g_test_add_func ("/batches/occluders", test_occluders);
  g_test_add_func ("/batches/what-is-no-outline", test_what_is_no_outline);
  g_test_add_func ("/batches/fruit-beyond-the-boxes-are-hidden", test_fruit_beyond_the_boxes_are_hidden);
  g_test_add_func ("/batches/batch-follows-from-step", test_batch_follows_from_step);
  g_test_add_func ("/batches/pool-slides-over-many-photos", test_pool_slides_over_many_photos);
  return g_test_run ();
}
