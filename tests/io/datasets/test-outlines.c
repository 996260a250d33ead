/* Joined and clipped outlines cover the pixels that their pieces did. */
#include "io/datasets/rind-outlines.h"
#include "tests/support/rind-test.h"

#define WIDTH 300
#define HEIGHT 200

static void
test_joining_keeps_the_pixels (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int round = 0; round < 200; round++)
    {
      g_autoptr (GPtrArray) shapes = rind_shape_array_new ();
      RindInstance instance = { shapes };

      for (int i = g_rand_int_range (random, 1, 6); i > 0; i--)
        {
          RindPoint centre = { g_rand_double_range (random, 0, WIDTH), g_rand_double_range (random, 0, HEIGHT) };
          g_autoptr (RindRing) ring = rind_test_random_ring (random, centre, 35, g_rand_int_range (random, 8, 40));

          g_ptr_array_add (shapes, rind_shape_new (RIND_SHAPE_POLYGON, "apple", ring));
        }

      g_autoptr (RindRing) joined = rind_outlines_dup_joined (&instance, WIDTH, HEIGHT);
      g_autoptr (RindMask) before = rind_instance_dup_mask (&instance, WIDTH, HEIGHT);
      g_autoptr (RindMask) after = rind_mask_new_from_rings (WIDTH, HEIGHT, &joined, 1);
      gint64 n_changed = rind_mask_area (before) + rind_mask_area (after) - 2 * rind_mask_overlap (before, after);

      g_assert_true (rind_outlines_is_inside (joined, WIDTH, HEIGHT));
      g_assert_cmpint (n_changed, <=, 4 * shapes->len); /* a cut edge may be filled a little differently */
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/outlines/joining-keeps-the-pixels", test_joining_keeps_the_pixels);
  return g_test_run ();
}
