/* Tracing gives a mask back exactly, and thinner outlines stay true to it. */
#include <math.h>

#include "engine/geometry/masks/rind-mask-outline.h"
#include "engine/geometry/masks/rind-simplify.h"
#include "tests/engine/geometry/masks/random-masks.h"
#include "tests/support/rind-test.h"

static const RindOutlineStyle thin_styles[] = {
  { RIND_OUTLINE_VERTICES, 0 },
  { RIND_OUTLINE_TOLERANCE, 1 },
  { RIND_OUTLINE_TOLERANCE, 3 },
};

/* Flips the pixels that have VALUE and are joined to (X, Y): inside ones also by corners. Returns whether one of them
 * is on the border. */
static gboolean
flood (Bitmap *bitmap, int x, int y, gboolean value)
{
  gboolean escapes = x < 0 || y < 0 || x >= bitmap->width || y >= bitmap->height;

  if (escapes || is_set (bitmap, x, y) != value)
    return escapes;
  bitmap->pixels[y * bitmap->width + x] = !value;
  for (int i = 0; i < 9; i++)
    if (value || i % 2 == 1)
      escapes |= flood (bitmap, x + i % 3 - 1, y + i / 3 - 1, value);
  return escapes;
}

/* The pieces for TRUE, and the holes for FALSE. */
static int
count_blobs (Bitmap bitmap, gboolean value)
{
  int count = 0;

  for (int i = 0; i < bitmap.width * bitmap.height; i++)
    if (bitmap.pixels[i] == value)
      count += !flood (&bitmap, i % bitmap.width, i / bitmap.width, value) || value;
  return count;
}

static void
test_trace (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int trial = 0; trial < 3000; trial++)
    {
      Bitmap bitmap = random_bitmap (random, random_side (random), random_side (random));
      g_autoptr (RindMask) mask = mask_of (&bitmap);
      g_autoptr (GPtrArray) rings = rind_mask_trace (mask), pieces = rind_mask_split (mask);

      assert_is (fill (mask, rings), &bitmap);
      g_assert_cmpint (rings->len, ==, count_blobs (bitmap, TRUE));
      g_assert_cmpint (pieces->len, ==, rings->len);
      g_assert_cmpint (rind_mask_count_holes (mask), ==, count_blobs (bitmap, FALSE));
      for (guint i = 0; i < rings->len; i++)
        {
          g_autoptr (RindMask) piece =
              rind_mask_new_from_rings (mask->width, mask->height, (RindRing **) &rings->pdata[i], 1);

          g_assert_true (rind_mask_equal (piece, pieces->pdata[i]));
          g_assert_cmpfloat (rind_ring_signed_area (rings->pdata[i]), ==, rind_mask_area (piece));
        }
    }
}

static void
test_nothing_is_dropped (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < 600; trial++)
    {
      Bitmap bitmap = random_bitmap (random, random_side (random), random_side (random));
      g_autoptr (RindMask) mask = mask_of (&bitmap);
      g_autoptr (GPtrArray) rings = rind_mask_outline (mask, thin_styles[trial % G_N_ELEMENTS (thin_styles)]);

      g_assert_cmpint (rings->len, ==, count_blobs (bitmap, TRUE));
      for (guint i = 0; i < rings->len; i++)
        {
          g_autoptr (RindMask) piece =
              rind_mask_new_from_rings (mask->width, mask->height, (RindRing **) &rings->pdata[i], 1);

          g_assert_cmpint (rind_mask_overlap (piece, mask), >, 0);
        }
    }
}

static RindMask *
random_fruit (GRand *random, double radius)
{
  g_autoptr (RindRing) ring = rind_test_random_ring (random, (RindPoint){ 500, 500 }, radius, 400);

  return rind_mask_new_from_rings (1000, 1000, &ring, 1);
}

static double
iou (const RindMask *a, const RindMask *b)
{
  gint64 overlap = rind_mask_overlap (a, b);

  return (double) overlap / (double) (rind_mask_area (a) + rind_mask_area (b) - overlap);
}

/* How far the ring lies outside the mask's edge on average, in pixels. */
static double
measure_growth (const RindRing *ring, const RindMask *mask)
{
  return (rind_ring_signed_area (ring) - (double) rind_mask_area (mask)) / rind_ring_perimeter (ring);
}

static void
test_128_vertices (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int radius = 3; radius < 380; radius += 1 + radius / 8)
    {
      g_autoptr (RindMask) mask = random_fruit (random, radius);
      g_autoptr (GPtrArray) rings = rind_mask_outline (mask, thin_styles[0]);
      g_autoptr (RindMask) filled = fill (mask, rings);

      g_assert_cmpint (((RindRing *) rings->pdata[0])->n_points, ==, RIND_N_VERTICES);
      g_assert_cmpfloat (iou (mask, filled), >=, 0.99);
      g_assert_cmpfloat (fabs (measure_growth (rings->pdata[0], mask)), <, 0.2);
    }
}

static void
test_tolerance (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int trial = 0; trial < 60; trial++)
    {
      double tolerance = g_rand_double_range (random, 1, 3);
      g_autoptr (RindMask) mask = random_fruit (random, g_rand_double_range (random, 30, 200));
      g_autoptr (GPtrArray) exact = rind_mask_trace (mask);
      g_autoptr (GPtrArray) rings = rind_mask_outline (mask, (RindOutlineStyle){ RIND_OUTLINE_TOLERANCE, tolerance });
      const RindRing *ring = rings->pdata[0], *staircase = exact->pdata[0];

      /* A step's corner is a third of a pixel from the line that cuts it. */
      for (int i = 0; i < staircase->n_points; i++)
        g_assert_cmpfloat (rind_ring_nearest (ring, staircase->points[i]).distance, <=, tolerance + G_SQRT2 / 4);
      g_assert_cmpint (ring->n_points, <, staircase->n_points / 2);
      g_assert_cmpfloat (fabs (measure_growth (ring, mask)), <, 0.1);
    }
}

static void
test_holes_and_corners_survive (void)
{
  g_autoptr (RindRing) outer = rind_ring_new_from_box ((RindBox){ 0, 0, 60, 40 });
  g_autoptr (RindRing) window = rind_ring_new_from_box ((RindBox){ 10, 10, 30, 30 });
  g_autoptr (RindRing) pinhole = rind_ring_new_from_box ((RindBox){ 45, 20, 46, 21 });
  g_autoptr (RindMask) solid = rind_mask_new_from_rings (60, 40, &outer, 1);
  g_autoptr (RindMask) holes = rind_mask_new_from_rings (60, 40, (RindRing *[]){ window, pinhole }, 2);
  g_autoptr (RindMask) mask = rind_mask_subtract (solid, holes);

  for (guint i = 0; i < G_N_ELEMENTS (thin_styles); i++)
    {
      g_autoptr (GPtrArray) rings = rind_mask_outline (mask, thin_styles[i]);
      g_autoptr (RindMask) filled = fill (mask, rings);

      g_assert_cmpint (((RindRing *) rings->pdata[0])->n_points, ==, i == 0 ? RIND_N_VERTICES : 3 * 4 + 2 * 2);
      g_assert_cmpint (rind_mask_count_holes (filled), ==, 2);
      g_assert_cmpfloat (iou (mask, filled), >=, i == 0 ? 0.99 : 1);
    }
}

static void
test_simplify (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);

  for (int trial = 0; trial < 200; trial++)
    {
      double tolerance = exp (g_rand_double_range (random, -3, 6));
      g_autoptr (RindRing) ring = rind_test_random_ring (random, (RindPoint){ 0, 0 }, 50, 4 + trial);
      g_autoptr (RindRing) simple = rind_ring_simplify (ring, tolerance);

      g_assert_cmpint (simple->n_points, >=, 3);
      g_assert_cmpint (simple->n_points, <=, tolerance > 150 ? 3 : ring->n_points);
      for (int i = 0; i < ring->n_points; i++)
        g_assert_cmpfloat (rind_ring_nearest (simple, ring->points[i]).distance, <=, tolerance);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/outline/trace", test_trace);
  g_test_add_func ("/outline/nothing-is-dropped", test_nothing_is_dropped);
  g_test_add_func ("/outline/128-vertices", test_128_vertices);
  g_test_add_func ("/outline/tolerance", test_tolerance);
  g_test_add_func ("/outline/holes-and-corners-survive", test_holes_and_corners_survive);
  g_test_add_func ("/outline/simplify", test_simplify);
  return g_test_run ();
}
