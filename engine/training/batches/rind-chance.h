/* The draws that augmentation makes. */
#pragma once

#include <math.h>

#include "engine/training/step/rind-batch.h"

static inline gboolean
rind_chance (GRand *random, double probability)
{
  return g_rand_double (random) < probability;
}

/* Even within REACH of zero. */
static inline double
rind_spread (GRand *random, double reach)
{
  return (2 * g_rand_double (random) - 1) * reach;
}

static inline double
rind_normal (GRand *random, double deviation)
{
  RindDice dice = rind_dice_from_rand (random);
  float value = 0;

  dice.draw (dice.data, TRUE, &value, 1);
  return value * deviation;
}
