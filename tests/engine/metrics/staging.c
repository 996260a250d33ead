/* Scenes with known answers, put together from discs and boxes. */
#include "tests/engine/metrics/staging.h"

#include <math.h>

#include "engine/metrics/rind-occlusion.h"

const RindRules stage_rules = { .measures = RIND_MEASURE_ALL, .min_score = 0.5 };

RindRing *
disc_ring (double x, double y, double radius)
{
  RindRing *ring = rind_ring_new (NULL, RIND_N_VERTICES);

  for (int i = 0; i < ring->n_points; i++)
    ring->points[i] = (RindPoint){ x + radius * cos (2 * G_PI * i / ring->n_points),
                                   y + radius * sin (2 * G_PI * i / ring->n_points) };
  return ring;
}

static RindMask *
fill (RindRing *ring)
{
  g_autoptr (RindRing) owned = ring;

  return rind_mask_new_from_rings (STAGE_WIDTH, STAGE_HEIGHT, &owned, 1);
}

RindMask *
disc (double x, double y, double radius)
{
  return fill (disc_ring (x, y, radius));
}

RindMask *
box (double x0, double y0, double x1, double y1)
{
  return fill (rind_ring_new_from_box ((RindBox){ x0, y0, x1, y1 }));
}

static RindMask *
combine (RindMask *(*operation) (const RindMask *, const RindMask *), RindMask *a, RindMask *b)
{
  g_autoptr (RindMask) first = a;
  g_autoptr (RindMask) second = b;

  return operation (first, second);
}

RindMask *
without (RindMask *mask, RindMask *cover)
{
  return combine (rind_mask_subtract, mask, cover);
}

RindMask *
together (RindMask *a, RindMask *b)
{
  return combine (rind_mask_unite, a, b);
}

RindFruitSet *
stage_fruit (const RindFruit *fruit)
{
  int n_fruit = 0;

  while (fruit[n_fruit].mask != NULL)
    n_fruit++;

  RindFruitSet *set = rind_fruit_set_new (STAGE_WIDTH, STAGE_HEIGHT, n_fruit);
  for (int i = 0; i < n_fruit; i++)
    {
      set->fruit[i] = fruit[i];
      rind_fruit_measure (&set->fruit[i], set);
    }
  rind_occlusion_survey (set);
  return set;
}

RindJudgement *
judge (RindFruitSet *truth, RindFruitSet *predicted)
{
  g_autoptr (RindFruitSet) first = truth;
  g_autoptr (RindFruitSet) second = predicted;

  return rind_judgement_new (first, second, &stage_rules);
}
