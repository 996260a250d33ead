/* The boundary measures, against their definitions worked out pixel by pixel. */
#include <math.h>

#include "engine/metrics/rind-band.h"
#include "tests/engine/metrics/staging.h"
#include "tests/support/rind-test.h"

#define SIDE 150 /* the scenes keep to this corner of the stage */

static guint8 *
dup_corner (const RindMask *mask)
{
  return rind_mask_dup_bitmap (mask, (RindRegion){ 0, 0, SIDE, SIDE });
}

/* Whether a pixel of the other side is within RADIUS. Beyond the photo all is outside. */
static gboolean
is_near_edge (const guint8 *bitmap, int x, int y, int radius, gboolean by_disc)
{
  for (int v = y - radius; v <= y + radius; v++)
    for (int u = x - radius; u <= x + radius; u++)
      if ((!by_disc || hypot (u - x, v - y) <= radius)
          && (u >= 0 && v >= 0 && u < SIDE && v < SIDE && bitmap[v * SIDE + u]) != bitmap[y * SIDE + x])
        return TRUE;
  return FALSE;
}

static RindMask *
random_blob (GRand *random)
{
  RindMask *discs[2];

  for (int i = 0; i < 2; i++)
    discs[i] = disc (g_rand_int_range (random, 0, 90), g_rand_int_range (random, 0, 90),
                     g_rand_int_range (random, 5, i == 0 ? 55 : 20));
  return without (discs[0], discs[1]);
}

static void
mark_lines (guint8 *marks, const RindFruitSet *set, guint8 mark)
{
  for (int i = 0; i < set->n_fruit; i++)
    {
      g_autofree guint8 *bitmap = dup_corner (set->fruit[i].mask);

      for (int k = 0; k < SIDE * SIDE; k++)
        marks[k] |= is_near_edge (bitmap, k % SIDE, k / SIDE, 4, TRUE) ? mark : 0;
    }
}

static void
test_lines (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int round = 0; round < 6; round++)
    {
      g_autoptr (RindJudgement) photo =
          judge (STAGE ({ .mask = random_blob (random) }, { .mask = random_blob (random) }),
                 STAGE ({ .mask = random_blob (random), .score = 1 }, { .mask = random_blob (random), .score = 1 }));
      g_autoptr (RindScoreboard) scoreboard = rind_scoreboard_new (&photo, 1, 1, &stage_rules);
      RindLineFigures figures = scoreboard->groups[RIND_GROUP_ALL].lines[RIND_SCALE_PHOTO];
      g_autofree guint8 *marks = g_new0 (guint8, SIDE * SIDE);
      double both = 0, either = 0, all = STAGE_WIDTH * STAGE_HEIGHT;

      mark_lines (marks, photo->truth, 1);
      mark_lines (marks, photo->predicted, 2);
      for (int k = 0; k < SIDE * SIDE; k++)
        {
          both += marks[k] == 3;
          either += marks[k] != 0;
        }
      g_assert_cmpfloat (figures.foreground, ==, both / either);
      g_assert_cmpfloat (figures.background, ==, (all - either) / (all - both));
      g_assert_cmpfloat (figures.average, ==, (figures.foreground + figures.background) / 2);
    }
}

static void
test_inner_iou (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (int depth = 1; depth < 20; depth += 3)
    {
      g_autoptr (RindMask) a = together (random_blob (random), disc (50, 60, 45));
      g_autoptr (RindMask) b = without (disc (55, 55, 60), disc (20, 20, depth));
      g_autofree guint8 *first = dup_corner (a), *second = dup_corner (b);
      double both = 0, either = 0;

      for (int k = 0; k < SIDE * SIDE; k++)
        {
          int count = (first[k] && is_near_edge (first, k % SIDE, k / SIDE, depth, FALSE))
                      + (second[k] && is_near_edge (second, k % SIDE, k / SIDE, depth, FALSE));

          both += count == 2;
          either += count > 0;
        }
      g_assert_cmpfloat (rind_band_inner_iou (a, b, depth), ==, both / either);
    }
}

/* Deeper than one word of the bands. The frames of two equal squares, 10 apart, share two bars and two posts. */
static void
test_deep_inner_iou (void)
{
  g_autoptr (RindMask) a = box (20, 20, 420, 420);
  g_autoptr (RindMask) b = box (30, 20, 430, 420);
  double frame = 400 * 400 - 112 * 112, both = 390 * 400 - 122 * 112;

  g_assert_cmpfloat (rind_band_inner_iou (a, b, 144), ==, both / (2 * frame - both));
}

/* Lines 8 wide and 4 apart have an IoU of a third, less as the photo is enlarged. */
static void
test_rings_apart (void)
{
  g_autoptr (RindJudgement) photo =
      judge (STAGE ({ .mask = disc (200, 200, 100) }), STAGE ({ .mask = disc (200, 200, 104), .score = 1 }));
  g_autoptr (RindScoreboard) scoreboard = rind_scoreboard_new (&photo, 1, 1, &stage_rules);
  const RindFigures *figures = &scoreboard->groups[RIND_GROUP_ALL];

  for (RindScale scale = 0; scale < RIND_N_SCALES; scale++)
    {
      double gap = 4 * rind_scale_get_factor (scale, photo->truth);

      g_assert_cmpfloat_with_epsilon (figures->lines[scale].foreground, (8 - gap) / (8 + gap), 0.03);
      g_assert_cmpfloat_with_epsilon (figures->vertex_distance[scale], gap, 0.15 * gap);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/boundary/lines", test_lines);
  g_test_add_func ("/boundary/inner-iou", test_inner_iou);
  g_test_add_func ("/boundary/deep-inner-iou", test_deep_inner_iou);
  g_test_add_func ("/boundary/rings-apart", test_rings_apart);
  return g_test_run ();
}
