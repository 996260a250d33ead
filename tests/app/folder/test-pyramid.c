/* Tiles must cover the view, sharply, and show the part of the photo that they claim to. */
#include <math.h>

#include "app/folder/rind-pyramid.h"
#include "tests/app/folder/wait.h"
#include "tests/support/rind-test-images.h"
#include "tests/support/rind-test.h"

static double
find_scale (const RindTile *tile)
{
  return tile->width / (tile->extent.x1 - tile->extent.x0);
}

/* Checks the tiles of a gradient photo, and returns whether all are sharp enough for SCALE. */
static gboolean
draw (RindPyramid *pyramid, RindBox view, double scale)
{
  int width = rind_pyramid_get_width (pyramid), height = rind_pyramid_get_height (pyramid);
  const GPtrArray *tiles = rind_pyramid_get_tiles (pyramid, view, scale);
  double covered = 0, wanted = rind_box_area (rind_box_intersect (view, (RindBox){ 0, 0, width, height }));
  gboolean is_sharp = TRUE;

  for (guint i = 0; i < tiles->len; i++)
    {
      const RindTile *tile = tiles->pdata[i];
      guint32 last = ((const guint32 *) g_bytes_get_data (tile->pixels, NULL))[tile->width * tile->height - 1];

      g_assert_cmpint (last >> 24, ==, 255);
      g_assert_cmpfloat_with_epsilon (last >> 16 & 255, 255 * tile->extent.x1 / width, 5);
      g_assert_cmpfloat_with_epsilon (last >> 8 & 255, 255 * tile->extent.y1 / height, 5);
      covered += rind_box_area (rind_box_intersect (tile->extent, view));
      is_sharp &= find_scale (tile) >= MIN (scale, 1);
    }
  g_assert_cmpfloat (covered, >=, wanted - 1e-3);
  if (is_sharp)
    g_assert_cmpfloat_with_epsilon (covered, wanted, 1e-3);
  return is_sharp;
}

static void
test_random_views (gconstpointer name)
{
  g_autofree char *path = rind_test_write_photo (name, 2051, 1333);
  g_autoptr (RindPyramid) pyramid = rind_pyramid_load (path, 500, 500, NULL, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_assert_true (draw (pyramid, (RindBox){ 0, 0, 2051, 1333 }, 500.0 / 2051));
  g_assert_false (draw (pyramid, (RindBox){ 0, 0, 500, 500 }, 0.3));
  for (int trial = 0; trial < 60; trial++)
    {
      double scale = exp2 (g_rand_double_range (random, -6, 3));
      double x = g_rand_double_range (random, -500, 2100), y = g_rand_double_range (random, -500, 1400);
      RindBox view = { x, y, x + 500 / scale, y + 400 / scale };

      draw (pyramid, view, scale);
      if (trial % 5 == 0)
        rind_pyramid_trim (pyramid);
      wait_until (draw (pyramid, view, scale));
    }
}

/* Too large to be held whole. */
static void
test_large_photo (void)
{
  g_autofree char *path = rind_test_write_photo ("a.jpg", 9000, 3000);
  g_autoptr (RindPyramid) pyramid = rind_pyramid_load (path, 1000, 800, NULL, NULL);
  RindBox left = { 100, 100, 300, 300 }, right = { 1000, 100, 1200, 300 }, far = { 8700, 2700, 9000, 3000 };
  int n_changes = 0;

  g_signal_connect_swapped (pyramid, "changed", G_CALLBACK (count_call), &n_changes);
  g_assert_false (draw (pyramid, left, 1));
  g_assert_false (draw (pyramid, right, 1));
  wait_until (n_changes == 1);
  g_assert_true (draw (pyramid, left, 1));
  g_assert_true (draw (pyramid, right, 1));
  g_assert_false (draw (pyramid, far, 1));
  wait_until (n_changes == 2);
  g_assert_true (draw (pyramid, far, 1));
  g_assert_false (draw (pyramid, left, 1));
}

static int
get_first_blue (RindPyramid *pyramid)
{
  const RindTile *tile = rind_pyramid_get_tiles (pyramid, (RindBox){ 0, 0, 9, 9 }, 1)->pdata[0];

  return *(const guint32 *) g_bytes_get_data (tile->pixels, NULL) & 255;
}

static void
test_tone (void)
{
  g_autofree char *path = rind_test_write_photo ("a.png", 40, 30);
  g_autoptr (RindPyramid) pyramid = rind_pyramid_load (path, 500, 500, NULL, NULL);

  rind_pyramid_set_tone (pyramid, 0.5, 0);
  g_assert_cmpint (get_first_blue (pyramid), >, 100);
  rind_pyramid_set_tone (pyramid, 0, 0.5);
  g_assert_cmpint (get_first_blue (pyramid), <, 30);
  rind_pyramid_set_tone (pyramid, 0, 0);
  g_assert_cmpint (get_first_blue (pyramid), ==, 64);
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_data_func ("/pyramid/random-views/jpeg", "a.jpg", test_random_views);
  g_test_add_data_func ("/pyramid/random-views/png", "a.png", test_random_views);
  g_test_add_func ("/pyramid/large-photo", test_large_photo);
  g_test_add_func ("/pyramid/tone", test_tone);
  return g_test_run ();
}
