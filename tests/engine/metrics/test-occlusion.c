/* Hidden shares, causes, scene classes and light, on constructed scenes. */
#include <math.h>
#include <string.h>

#include "engine/metrics/rind-light.h"
#include "tests/engine/metrics/staging.h"
#include "tests/support/rind-test.h"

/* Of a disc of radius 50 at (200, 200). */
static double
get_true_share (const RindFruit *fruit)
{
  return 1 - fruit->n_pixels / (G_PI * 50 * 50);
}

static void
assert_occlusion (const RindFruit *fruit, RindLevel level, RindCause cause)
{
  g_assert_cmpfloat_with_epsilon (fruit->occlusion.hidden, get_true_share (fruit), 0.04);
  g_assert_cmpint (fruit->occlusion.level, ==, level);
  g_assert_cmpint (fruit->occlusion.cause, ==, cause);
}

static void
test_levels (void)
{
  static const double cuts[RIND_N_LEVELS] = { 260, 228, 210, 188 };

  for (RindLevel level = 0; level < RIND_N_LEVELS; level++)
    {
      g_autoptr (RindFruitSet) set = STAGE ({ .mask = without (disc (200, 200, 50), box (cuts[level], 0, 400, 400)) });

      assert_occlusion (set->fruit, level, level == RIND_LEVEL_NONE ? RIND_CAUSE_NONE : RIND_CAUSE_FOLIAGE);
      g_assert_cmpfloat_with_epsilon (rind_ring_bounds (set->fruit->occlusion.whole).x1, 250, 4);
      g_assert_cmpint (set->scene, ==, level == RIND_LEVEL_NONE ? RIND_SCENE_SINGLE : RIND_SCENE_BRANCH_SHADED);
    }
}

static void
test_stem_across (void)
{
  g_autoptr (RindFruitSet) set = STAGE ({ .mask = without (disc (200, 200, 50), box (192, 0, 206, 400)) });

  assert_occlusion (set->fruit, RIND_LEVEL_LIGHT, RIND_CAUSE_FOLIAGE);
}

static void
test_behind_fruit (void)
{
  g_autoptr (RindFruitSet) set =
      STAGE ({ .mask = without (disc (200, 200, 50), disc (250, 200, 50)) }, { .mask = disc (250, 200, 50) });

  assert_occlusion (&set->fruit[0], RIND_LEVEL_MODERATE, RIND_CAUSE_FRUIT);
  assert_occlusion (&set->fruit[1], RIND_LEVEL_NONE, RIND_CAUSE_NONE);
  g_assert_cmpint (set->fruit[0].occlusion.occluder, ==, 1);
  g_assert_cmpint (set->scene, ==, RIND_SCENE_OVERLAPPED);
}

static void
test_edges (void)
{
  g_autoptr (RindFruitSet) set = STAGE ({ .mask = disc (10, 200, 50) }, { .mask = disc (300, STAGE_HEIGHT - 30, 50) },
                                        { .mask = disc (STAGE_WIDTH - 5, 5, 50) });

  assert_occlusion (&set->fruit[0], RIND_LEVEL_MODERATE, RIND_CAUSE_EDGE);
  assert_occlusion (&set->fruit[1], RIND_LEVEL_LIGHT, RIND_CAUSE_EDGE);
  assert_occlusion (&set->fruit[2], RIND_LEVEL_HEAVY, RIND_CAUSE_EDGE);
  g_assert_cmpint (set->scene, ==, RIND_SCENE_MULTIPLE);
}

static void
test_unhidden_scenes (void)
{
  g_autoptr (RindFruitSet) touching = STAGE ({ .mask = disc (200, 200, 50) }, { .mask = disc (280, 260, 50) });
  g_autoptr (RindFruitSet) apart = STAGE ({ .mask = disc (200, 200, 50) }, { .mask = disc (280, 280, 50) });
  g_autoptr (RindFruitSet) drawn_in_full = STAGE ({ .mask = disc (200, 200, 50) }, { .mask = disc (250, 200, 50) });
  g_autoptr (RindFruitSet) empty = STAGE ();

  g_assert_cmpint (touching->scene, ==, RIND_SCENE_CONNECTED);
  g_assert_cmpint (apart->scene, ==, RIND_SCENE_MULTIPLE);
  g_assert_cmpint (drawn_in_full->scene, ==, RIND_SCENE_OVERLAPPED);
  g_assert_cmpint (empty->scene, ==, RIND_SCENE_EMPTY);
}

static void
test_whole_of_person (void)
{
  g_autoptr (RindFruitSet) set = STAGE ({ .mask = disc (200, 200, 30), .whole = disc_ring (200, 200, 50) });

  assert_occlusion (set->fruit, RIND_LEVEL_HEAVY, RIND_CAUSE_FOLIAGE);
  g_assert_true (set->fruit->occlusion.whole == set->fruit->whole);
}

static void
test_depth_of_person (void)
{
  g_autoptr (RindFruitSet) in_full =
      STAGE ({ .mask = disc (200, 200, 50), .depth = 2 }, { .mask = disc (250, 200, 50), .depth = 1 });
  g_autoptr (RindFruitSet) dented = STAGE ({ .mask = without (disc (200, 200, 50), disc (250, 200, 50)), .depth = 1 },
                                           { .mask = disc (250, 200, 50), .depth = 2 });

  g_assert_cmpfloat_with_epsilon (in_full->fruit[0].occlusion.hidden, 0.391, 0.03);
  g_assert_cmpint (in_full->fruit[0].occlusion.cause, ==, RIND_CAUSE_FRUIT);
  g_assert_cmpint (in_full->fruit[1].occlusion.level, ==, RIND_LEVEL_NONE);
  g_assert_cmpint (dented->fruit[0].occlusion.level, ==, RIND_LEVEL_NONE);
}

static void
test_shapeless (void)
{
  g_autoptr (RindFruitSet) set =
      STAGE ({ .mask = box (10, 10, 90, 60) }, { .mask = disc (200, 200, 1.4) }, { .mask = disc (-99, 0, 5) },
             { .mask = without (disc (400, 200, 50), disc (450, 200, 50)), .is_crowd = TRUE });

  for (int i = 0; i < set->n_fruit; i++)
    {
      g_assert_null (set->fruit[i].occlusion.whole);
      g_assert_cmpfloat (set->fruit[i].occlusion.hidden, ==, 0);
    }
}

/* Whatever the scraps, the shares add up and the whole is not twice as wide as they are. */
static void
test_random_scraps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 1000; round++)
    {
      RindMask *discs[3];

      for (int i = 0; i < 3; i++)
        discs[i] = disc (g_rand_double_range (random, -20, 100), g_rand_double_range (random, -20, 100),
                         g_rand_double_range (random, 1, 60));

      g_autoptr (RindFruitSet) set = STAGE ({ .mask = without (together (discs[0], discs[1]), discs[2]) });
      RindOcclusion occlusion = set->fruit->occlusion;
      RindBox bounds = set->fruit->bounds;
      double width = bounds.x1 - bounds.x0, height = bounds.y1 - bounds.y0;
      const double *shares = occlusion.hidden_by;
      g_assert_true (occlusion.hidden >= 0 && occlusion.hidden < 1);
      g_assert_cmpfloat_with_epsilon (shares[RIND_CAUSE_FOLIAGE] + shares[RIND_CAUSE_EDGE], occlusion.hidden, 1e-9);
      if (occlusion.whole != NULL)
        g_assert_cmpfloat (rind_ring_signed_area (occlusion.whole), <, G_PI * (width * width + height * height));
    }
}

static gboolean
is_poor_with (double share, guint8 grey)
{
  g_autoptr (RindImage) image = rind_image_new (100, 10);

  memset (image->pixels, 120, 3000);
  memset (image->pixels, grey, share * 3000);
  return rind_light_is_poor (image);
}

static void
test_light (void)
{
  g_assert_false (is_poor_with (0.2, 10));
  g_assert_true (is_poor_with (0.6, 10));
  g_assert_false (is_poor_with (0.05, 255));
  g_assert_true (is_poor_with (0.3, 255));
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/occlusion/levels", test_levels);
  g_test_add_func ("/occlusion/stem-across", test_stem_across);
  g_test_add_func ("/occlusion/behind-fruit", test_behind_fruit);
  g_test_add_func ("/occlusion/edges", test_edges);
  g_test_add_func ("/occlusion/unhidden-scenes", test_unhidden_scenes);
  g_test_add_func ("/occlusion/whole-of-person", test_whole_of_person);
  g_test_add_func ("/occlusion/depth-of-person", test_depth_of_person);
  g_test_add_func ("/occlusion/shapeless", test_shapeless);
  g_test_add_func ("/occlusion/random-scraps", test_random_scraps);
  g_test_add_func ("/occlusion/light", test_light);
  return g_test_run ();
}
