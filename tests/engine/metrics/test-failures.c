/* Failure kinds, their costs, and the figures at the threshold, on constructed scenes. */
#include <math.h>

#include "tests/engine/metrics/staging.h"
#include "tests/support/rind-test.h"

#define N_LABELS 2

static RindScoreboard *
add_up (RindJudgement *photo)
{
  return rind_scoreboard_new (&photo, 1, N_LABELS, &stage_rules);
}

/* The scene has one failure, and would be perfect without it. */
static void
assert_only_failure (RindFruitSet *truth, RindFruitSet *predicted, RindFailureKind kind)
{
  g_autoptr (RindJudgement) photo = judge (truth, predicted);
  g_autoptr (RindScoreboard) scoreboard = add_up (photo);
  const RindFigures *figures = &scoreboard->groups[RIND_GROUP_ALL];

  g_assert_cmpfloat (figures->segm.ap, <, 0.95);
  for (RindFailureKind other = 0; other < RIND_N_FAILURE_KINDS; other++)
    {
      g_assert_cmpint (figures->n_failures[other], ==, other == kind);
      g_assert_cmpfloat_with_epsilon (figures->costs[other], other == kind ? 1 - figures->segm.ap : 0, 1e-9);
    }
}

static RindFruitSet *
one_fruit (void)
{
  return STAGE ({ .mask = disc (100, 100, 40) });
}

static RindFruitSet *
two_fruit (void)
{
  return STAGE ({ .mask = disc (100, 100, 40) }, { .mask = disc (175, 100, 35) });
}

static void
test_missed (void)
{
  assert_only_failure (two_fruit (), STAGE ({ .mask = disc (100, 100, 40), .score = 0.9 }), RIND_FAILURE_MISSED);
}

static void
test_false (void)
{
  assert_only_failure (
      one_fruit (),
      STAGE ({ .mask = disc (100, 100, 40), .score = 0.8 }, { .mask = disc (300, 100, 40), .score = 0.9 }),
      RIND_FAILURE_FALSE);
}

static void
test_duplicate (void)
{
  assert_only_failure (two_fruit (),
                       STAGE ({ .mask = disc (100, 100, 40), .score = 0.9 },
                              { .mask = disc (104, 100, 38), .score = 0.8 },
                              { .mask = disc (175, 100, 35), .score = 0.7 }),
                       RIND_FAILURE_DUPLICATE);
}

static void
test_merged (void)
{
  assert_only_failure (two_fruit (),
                       STAGE ({ .mask = together (disc (100, 100, 40), disc (175, 100, 35)), .score = 0.9 }),
                       RIND_FAILURE_MERGED);
  assert_only_failure (
      STAGE ({ .mask = disc (100, 100, 40) }, { .mask = disc (180, 100, 40) }, { .mask = disc (260, 100, 40) }),
      STAGE ({ .mask = box (60, 60, 300, 140), .score = 0.9 }), RIND_FAILURE_MERGED);
}

static void
test_split (void)
{
  for (int stem = 95; stem <= 105; stem += 10)
    assert_only_failure (one_fruit (),
                         STAGE ({ .mask = without (disc (100, 100, 40), box (0, 0, stem + 5, 200)), .score = 0.9 },
                                { .mask = without (disc (100, 100, 40), box (stem, 0, 200, 200)), .score = 0.8 }),
                         RIND_FAILURE_SPLIT);
}

static RindMask *
behind_leaf (int edge)
{
  return without (disc (100, 100, 40), box (edge, 0, 200, 200));
}

static void
test_leaked (void)
{
  for (int edge = 90; edge <= 110; edge += 20)
    assert_only_failure (STAGE ({ .mask = behind_leaf (edge) }), STAGE ({ .mask = disc (100, 100, 40), .score = 0.9 }),
                         RIND_FAILURE_LEAKED);
}

static void
test_cut_short (void)
{
  for (int edge = 66; edge <= 110; edge += 22)
    assert_only_failure (one_fruit (), STAGE ({ .mask = behind_leaf (edge), .score = 0.9 }), RIND_FAILURE_CUT_SHORT);
}

static void
test_wrong_label (void)
{
  assert_only_failure (one_fruit (), STAGE ({ .mask = disc (100, 100, 40), .score = 0.9, .label = 1 }),
                       RIND_FAILURE_WRONG_LABEL);
}

static void
test_no_failure (void)
{
  g_autoptr (RindJudgement) photo =
      judge (STAGE ({ .mask = disc (100, 100, 40) }, { .mask = box (300, 0, 600, 300), .is_crowd = TRUE }),
             STAGE ({ .mask = disc (102, 100, 39), .score = 0.9 }, { .mask = disc (400, 100, 30), .score = 0.9 },
                    { .mask = disc (100, 400, 30), .score = 0.4 }));
  g_autoptr (RindScoreboard) scoreboard = add_up (photo);

  g_assert_cmpint (photo->failures->len, ==, 0);
  g_assert_cmpfloat (scoreboard->groups[RIND_GROUP_ALL].precision, ==, 1);
  g_assert_cmpfloat (scoreboard->groups[RIND_GROUP_ALL].count_error, ==, 0);
}

/* Clear and found; heavily hidden and seen only below the threshold; clear with the wrong label; and two false. */
static void
test_figures_by_group (void)
{
  g_autoptr (RindJudgement) photo =
      judge (STAGE ({ .mask = disc (300, 100, 60) }, { .mask = behind_leaf (90) },
                    { .mask = disc (500, 100, 12), .label = 1 }),
             STAGE ({ .mask = disc (300, 100, 60), .score = 0.9 }, { .mask = behind_leaf (90), .score = 0.3 },
                    { .mask = disc (500, 100, 12), .score = 0.8 }, { .mask = disc (100, 300, 30), .score = 0.7 },
                    { .mask = disc (300, 300, 30), .score = 0.6 }));
  g_autoptr (RindScoreboard) scoreboard = add_up (photo);
  const RindFigures *all = scoreboard->groups, *heavy = all + RIND_GROUP_LEVEL + RIND_LEVEL_HEAVY;
  const RindConfusion cells[] = { { -1, 0, 2 }, { 0, -1, 1 }, { 0, 0, 1 }, { 1, 0, 1 } };

  g_assert_cmpfloat (all->precision, ==, 1 / 4.0);
  g_assert_cmpfloat (all->recall, ==, 1 / 3.0);
  g_assert_cmpfloat (all->count_bias, ==, 1);
  g_assert_cmpint (heavy->n_fruit, ==, 1);
  g_assert_cmpint (heavy->n_failures[RIND_FAILURE_MISSED], ==, 1);
  g_assert_cmpfloat (heavy->recall, ==, 0);
  g_assert_cmpfloat (heavy->segm.ap, ==, 1);
  g_assert_cmpfloat (all[RIND_GROUP_LEVEL + RIND_LEVEL_NONE].recall, ==, 0.5);
  g_assert_cmpint (all[RIND_GROUP_SCENE + RIND_SCENE_BRANCH_SHADED].n_fruit, ==, 3);
  g_assert_cmpint (all[RIND_GROUP_SIZE + RIND_SIZE_SMALL].n_fruit, ==, 1);
  g_assert_cmpint (all[RIND_GROUP_SIZE + RIND_SCALE_STRAWSNAKE * RIND_N_SIZES + RIND_SIZE_SMALL].n_fruit, ==, 0);
  g_assert_cmpfloat (all[RIND_GROUP_LABEL + 1].segm.ap, ==, 0);
  g_assert_true (isnan (all[RIND_GROUP_LEVEL + RIND_LEVEL_LIGHT].segm.ap));
  g_assert_cmpmem (scoreboard->confusion->data, scoreboard->confusion->len * sizeof *cells, cells, sizeof cells);
}

static RindFruitSet *
scatter (GRand *random)
{
  RindFruit fruit[13] = { 0 };

  for (int i = g_rand_int_range (random, 0, 12); i >= 0; i--)
    fruit[i] = (RindFruit){
      .mask =
          disc (g_rand_int_range (random, 0, 120), g_rand_int_range (random, 0, 60), g_rand_int_range (random, 3, 40)),
      .label = g_rand_int_range (random, 0, N_LABELS),
      .score = g_rand_double_range (random, 0.3, 1),
    };
  return stage_fruit (fruit);
}

static void
assert_accounted_for (const RindVerdict *verdicts, int n_verdicts)
{
  for (const RindVerdict *verdict = verdicts; verdict < verdicts + n_verdicts; verdict++)
    g_assert_true (verdict->is_counted ? verdict->failure >= 0 || (verdict->is_found && verdict->iou >= RIND_RIGHT_IOU)
                                       : verdict->failure < 0);
}

/* Each fruit and prediction is right or is in one failure, and the levels share out every count. */
static void
test_random_heaps (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (int round = 0; round < 300; round++)
    {
      RindFruitSet *truth = scatter (random);
      g_autoptr (RindJudgement) photo = judge (truth, scatter (random));
      g_autoptr (RindScoreboard) scoreboard = add_up (photo);
      RindFigures rest = scoreboard->groups[RIND_GROUP_ALL];

      assert_accounted_for (photo->truths, photo->truth->n_fruit);
      assert_accounted_for (photo->predictions, photo->predicted->n_fruit);
      for (guint i = 0; i < photo->failures->len; i++)
        {
          const RindFailure *failure = &g_array_index (photo->failures, RindFailure, i);

          g_assert_true (failure->prediction < 0 || photo->predictions[failure->prediction].failure == (int) i);
          g_assert_true (failure->truth < 0 || failure->kind == RIND_FAILURE_DUPLICATE
                         || photo->truths[failure->truth].failure == (int) i);
        }
      for (RindLevel level = 0; level < RIND_N_LEVELS; level++)
        {
          rest.n_fruit -= scoreboard->groups[RIND_GROUP_LEVEL + level].n_fruit;
          rest.n_predictions -= scoreboard->groups[RIND_GROUP_LEVEL + level].n_predictions;
        }
      g_assert_true (rest.n_fruit == 0 && rest.n_predictions == 0);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/failures/missed", test_missed);
  g_test_add_func ("/failures/false", test_false);
  g_test_add_func ("/failures/duplicate", test_duplicate);
  g_test_add_func ("/failures/merged", test_merged);
  g_test_add_func ("/failures/split", test_split);
  g_test_add_func ("/failures/leaked", test_leaked);
  g_test_add_func ("/failures/cut-short", test_cut_short);
  g_test_add_func ("/failures/wrong-label", test_wrong_label);
  g_test_add_func ("/failures/none", test_no_failure);
  g_test_add_func ("/failures/figures-by-group", test_figures_by_group);
  g_test_add_func ("/failures/random-heaps", test_random_heaps);
  return g_test_run ();
}
