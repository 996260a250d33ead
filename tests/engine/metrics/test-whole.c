/* The hidden share of real, unhidden outlines that known occluders have cut. */
#include <math.h>

#include "app/evaluate/rind-survey.h"
#include "engine/metrics/rind-occlusion.h"
#include "io/coco/rind-coco.h"
#include "tests/support/rind-test.h"

#define MOST_FRUIT 150 /* of one set */
#define N_CUTS 4       /* of each fruit by each occluder */
#define N_RAYS 72

typedef enum
{
  OCCLUDER_LEAF,
  OCCLUDER_FRUIT,
  OCCLUDER_STRAIGHT,
  OCCLUDER_STEM,
  OCCLUDER_TWO_LEAVES,
  N_OCCLUDERS,
} Occluder;

static const char *const occluder_names[N_OCCLUDERS] = { "leaf", "fruit", "straight edge", "stem", "two leaves" };

/* A shape along the x axis, of half length 1 and half width 1. */
static RindPoint
get_occluder_point (Occluder occluder, double angle)
{
  double x = cos (angle), y = sin (angle);

  switch (occluder)
    {
    case OCCLUDER_FRUIT:
      return (RindPoint){ x, y };
    case OCCLUDER_STRAIGHT:
    case OCCLUDER_STEM:
      return (RindPoint){ x / MAX (fabs (x), fabs (y)), y / MAX (fabs (x), fabs (y)) };
    default: /* pointed at both ends, with a wavy edge */
      return (RindPoint){ x, y * fabs (y) * (1 + 0.06 * sin (14 * angle)) };
    }
}

static RindMask *
dup_occluder (Occluder occluder, const RindFruit *fruit, GRand *random)
{
  static const RindPoint sizes[N_OCCLUDERS] = { { 2, 1 }, { 1, 1 }, { 5, 5 }, { 4, 0.18 }, { 1.4, 0.6 } };
  g_autoptr (RindRing) ring = rind_ring_new (NULL, N_RAYS);
  double radius = sqrt (fruit->n_pixels / G_PI), size = radius * g_rand_double_range (random, 0.7, 1.4);
  double bearing = g_rand_double_range (random, 0, 2 * G_PI);
  double turn = occluder == OCCLUDER_STRAIGHT ? bearing : g_rand_double_range (random, 0, G_PI);
  double distance = radius * g_rand_double_range (random, 0, 1) + size * sizes[occluder].y;

  for (int i = 0; i < N_RAYS; i++)
    {
      RindPoint point = get_occluder_point (occluder, 2 * G_PI * i / N_RAYS);
      double x = point.x * size * sizes[occluder].x, y = point.y * size * sizes[occluder].y;

      ring->points[i].x =
          (fruit->bounds.x0 + fruit->bounds.x1) / 2 + distance * cos (bearing) + x * cos (turn) - y * sin (turn);
      ring->points[i].y =
          (fruit->bounds.y0 + fruit->bounds.y1) / 2 + distance * sin (bearing) + x * sin (turn) + y * cos (turn);
    }
  return rind_mask_new_from_rings (fruit->mask->width, fruit->mask->height, &ring, 1);
}

static double
estimate_hidden (const RindMask *visible)
{
  g_autoptr (RindFruitSet) set = rind_fruit_set_new (visible->width, visible->height, 1);

  set->fruit[0].mask = rind_mask_ref (visible);
  rind_fruit_measure (&set->fruit[0], set);
  rind_occlusion_survey (set);
  return set->fruit[0].occlusion.hidden;
}

/* Told without the estimate under test: the outline is clear of the photo's edge, not long, and so compact that it can
 * have no dent or flat cut worth the name. */
static gboolean
is_unhidden (const RindFruit *fruit)
{
  RindBox box = fruit->bounds;

  if (fruit->is_crowd || fruit->rings == NULL || fruit->rings->len != 1 || fruit->n_pixels < 200
      || MIN (box.x0, box.y0) < 3 || box.x1 > fruit->mask->width - 3 || box.y1 > fruit->mask->height - 3)
    return FALSE;

  g_autoptr (RindRing) outline = rind_ring_resample (fruit->rings->pdata[0], 32);
  double perimeter = rind_ring_perimeter (outline);
  return 4 * G_PI * fabs (rind_ring_signed_area (outline)) / (perimeter * perimeter) >= 0.95;
}

typedef struct
{
  double sum;
  int count;
} Errors;

static void
cut_fruit (const RindFruit *fruit, Occluder occluder, GRand *random, Errors *errors)
{
  g_autoptr (RindMask) first = dup_occluder (occluder, fruit, random);
  g_autoptr (RindMask) second =
      occluder == OCCLUDER_TWO_LEAVES ? dup_occluder (occluder, fruit, random) : rind_mask_ref (first);
  g_autoptr (RindMask) cover = rind_mask_unite (first, second);
  g_autoptr (RindMask) visible = rind_mask_subtract (fruit->mask, cover);
  double hidden = 1 - (double) rind_mask_area (visible) / fruit->n_pixels;

  if (hidden >= 0.05 && hidden <= 0.5)
    {
      errors->sum += fabs (estimate_hidden (visible) - hidden);
      errors->count++;
    }
}

static void
test_known_occluders (gconstpointer name)
{
  g_autofree char *path = rind_test_dup_shared_path (name);
  if (path == NULL)
    return;

  g_autoptr (RindReport) report = rind_report_new (NULL, NULL);
  g_autoptr (RindDataset) dataset = rind_coco_read (path, &(RindReadOptions){ .needs_no_photos = TRUE }, report, NULL);
  g_autoptr (GRand) random = g_rand_new_with_seed (6);
  Errors cut[N_OCCLUDERS] = { 0 }, uncut = { 0 };

  for (guint i = 0; i < dataset->annotations->len && uncut.count < MOST_FRUIT; i++)
    {
      g_autoptr (RindFruitSet) set = rind_survey_dup_fruit (dataset->annotations->pdata[i], NULL, RIND_MEASURE_ALL);

      for (const RindFruit *fruit = set->fruit; fruit < set->fruit + set->n_fruit; fruit++)
        if (is_unhidden (fruit))
          {
            uncut.sum += estimate_hidden (fruit->mask);
            uncut.count++;
            for (int k = 0; k < N_OCCLUDERS * N_CUTS; k++)
              cut_fruit (fruit, k % N_OCCLUDERS, random, &cut[k % N_OCCLUDERS]);
          }
    }

  g_test_message ("nothing: %.3f on %d", uncut.sum / uncut.count, uncut.count);
  for (Occluder occluder = 0; occluder < N_OCCLUDERS; occluder++)
    g_test_message ("%s: %.3f on %d", occluder_names[occluder], cut[occluder].sum / cut[occluder].count,
                    cut[occluder].count);
  g_assert_cmpint (uncut.count, >=, 5);
  g_assert_cmpfloat (uncut.sum / uncut.count, <, 0.05);
  for (Occluder occluder = 0; occluder < N_OCCLUDERS; occluder++)
    g_assert_cmpfloat (cut[occluder].sum / cut[occluder].count, <=, 0.08);
}

int
main (int argc, char **argv)
{
  static const char *const sets[] = {
    "photos/tomato-laboro/train.json", "photos/tomato-laboro/val.json",           "photos/apple-green/train.json",
    "photos/pear-green/train.json",    "photos/strawberry-luke-robot/train.json", "photos/cherry/train.json",
  };

  rind_test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (sets); i++)
    {
      g_autofree char *name = g_strconcat ("/whole/", sets[i], NULL);

      g_test_add_data_func (name, sets[i], test_known_occluders);
    }
  return g_test_run ();
}
