/* Boolean operations and bridges, against the even-odd rule at seeded points. */
#include <math.h>

#include "engine/geometry/editing/rind-booleans.h"
#include "engine/geometry/editing/rind-loops.h"
#include "engine/geometry/masks/rind-mask.h"
#include "tests/engine/geometry/masks/random-masks.h"
#include "tests/support/rind-test.h"

#define N_TRIALS 100
#define SIDE 200

static RindPoint
make_point (GRand *random)
{
  return (RindPoint){ g_rand_double_range (random, 0, SIDE), g_rand_double_range (random, 0, SIDE) };
}

/* Takes RING. */
static GPtrArray *
wrap (RindRing *ring)
{
  GPtrArray *rings = rind_ring_array_new ();

  g_ptr_array_add (rings, ring);
  return rings;
}

/* A fruit's outline, or a scribble that crosses itself. */
static RindRing *
make_ring (GRand *random)
{
  if (g_rand_int_range (random, 0, 4) > 0)
    return rind_test_random_ring (random, make_point (random), g_rand_double_range (random, 10, 100), 64);

  RindRing *scribble = rind_ring_new (NULL, 7);

  for (int i = 0; i < scribble->n_points; i++)
    scribble->points[i] = make_point (random);
  return scribble;
}

static int
count_around (const GPtrArray *rings, RindPoint point)
{
  int count = 0;

  for (guint i = 0; i < rings->len; i++)
    count += rind_ring_contains (rings->pdata[i], point);
  return count;
}

static void
test_agrees_with_points (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  int n_wrong = 0;

  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (GPtrArray) rings = wrap (make_ring (random));
      g_autoptr (GPtrArray) cutters = wrap (make_ring (random));

      g_ptr_array_add (rings, make_ring (random));
      g_ptr_array_add (cutters, make_ring (random));

      g_autoptr (GPtrArray) all = rind_rings_unite (rings);
      g_autoptr (GPtrArray) rest = rind_rings_subtract (all, cutters);
      g_autoptr (GPtrArray) again = rind_rings_unite (rest);

      g_assert_cmpfloat_with_epsilon (rind_rings_area (again), rind_rings_area (rest), 1e-6);
      for (int i = 0; i < 200; i++)
        {
          RindPoint point = make_point (random);
          gboolean is_inside = count_around (rings, point) > 0;

          n_wrong += count_around (all, point) != is_inside;
          n_wrong += count_around (rest, point) != (is_inside && count_around (cutters, point) == 0);
        }
    }
  g_assert_cmpint (n_wrong, <=, 2); /* crumbs of less than a pixel are dropped */
}

static void
test_split_and_unite (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      g_autoptr (GPtrArray) rings = wrap (rind_test_random_ring (random, (RindPoint){ 100, 100 }, 60, 128));
      RindPoint stroke[] = { { 0, g_rand_double_range (random, 0, SIDE) }, { 100, 100 }, { SIDE, 100 } };
      g_autoptr (GPtrArray) halves = rind_rings_split (rings, stroke, 3);
      g_autoptr (GPtrArray) nicked = rind_rings_split (rings, stroke, 2);
      g_autoptr (GPtrArray) whole = rind_rings_unite (halves);

      g_assert_cmpuint (halves->len, ==, 2);
      g_assert_cmpuint (nicked->len, ==, 1);
      g_assert_cmpuint (whole->len, ==, 1);
      g_assert_cmpfloat_with_epsilon (rind_rings_area (halves), rind_rings_area (rings), 1e-6);
      g_assert_cmpfloat_with_epsilon (rind_ring_perimeter (whole->pdata[0]), rind_ring_perimeter (rings->pdata[0]),
                                      1e-6);
    }
}

static void
test_holes_are_bridged (void)
{
  g_autoptr (GPtrArray) rings = wrap (rind_ring_new_from_box ((RindBox){ 10, 10, 110, 110 }));
  g_autoptr (GPtrArray) holes = wrap (rind_ring_new_from_box ((RindBox){ 20, 20, 40, 40 }));

  g_ptr_array_add (holes, rind_ring_new_from_box ((RindBox){ 60, 55, 70, 65 }));

  g_autoptr (GPtrArray) pieces = rind_rings_subtract (rings, holes);
  g_autoptr (GPtrArray) loops = rind_ring_unbridge (pieces->pdata[0]);
  g_autoptr (RindMask) mask = rind_mask_new_from_rings (SIDE, SIDE, (RindRing **) pieces->pdata, pieces->len);
  g_autoptr (GPtrArray) halves = rind_rings_split (pieces, (RindPoint[]){ { 30, 0 }, { 30, 150 } }, 2);

  g_assert_cmpuint (pieces->len, ==, 1);
  g_assert_cmpint (rind_mask_area (mask), ==, 9500);
  g_assert_cmpuint (loops->len, ==, 3);
  g_assert_cmpfloat (rind_ring_signed_area (loops->pdata[1]), ==, -400);
  g_assert_cmpuint (halves->len, ==, 2);
  g_assert_cmpfloat (rind_rings_area (halves), ==, 9500);
}

/* A traced mask has bridges of its own making, and pieces that touch at a corner. */
static void
test_traced_masks (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int trial = 0; trial < N_TRIALS; trial++)
    {
      Bitmap bitmap = { 12, 12, { 0 } };

      for (int i = 0; i < bitmap.width * bitmap.height; i++)
        bitmap.pixels[i] = g_rand_int_range (random, 0, 4) > 0;

      g_autoptr (RindMask) mask = mask_of (&bitmap);
      g_autoptr (GPtrArray) rings = rind_mask_trace (mask);
      g_autoptr (GPtrArray) pieces = rind_rings_unite (rings);

      g_assert_cmpfloat (rind_rings_area (pieces), ==, rind_mask_area (mask));
    }
}

static void
test_rings_that_enclose_nothing (void)
{
  const RindPoint points[] = { { 1, 1 }, { 5, 5 }, { 9, 9 }, { 1, 1 }, { 1e300, -1e300 } };

  for (guint n_points = 0; n_points <= G_N_ELEMENTS (points); n_points++)
    {
      g_autoptr (GPtrArray) rings = wrap (rind_ring_new (points, n_points));
      g_autoptr (GPtrArray) pieces = rind_rings_unite (rings);
      g_autoptr (GPtrArray) halves = rind_rings_split (rings, points, 2);

      g_assert_cmpuint (pieces->len + halves->len, ==, 0);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/booleans/agrees-with-points", test_agrees_with_points);
  g_test_add_func ("/booleans/split-and-unite", test_split_and_unite);
  g_test_add_func ("/booleans/holes-are-bridged", test_holes_are_bridged);
  g_test_add_func ("/booleans/traced-masks", test_traced_masks);
  g_test_add_func ("/booleans/enclose-nothing", test_rings_that_enclose_nothing);
  return g_test_run ();
}
