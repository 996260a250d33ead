/* Corrections, a person's overrides, the lists of cases, and the update after one photo is fixed. */
#include <math.h>

#include "app/evaluate/rind-cases.h"
#include "app/evaluate/rind-columns.h"
#include "app/evaluate/rind-entrants.h"
#include "app/evaluate/rind-figure-files.h"
#include "app/evaluate/rind-survey.h"
#include "app/evaluate/rind-tables.h"
#include "app/review/rind-review.h"
#include "tests/support/rind-test.h"

#define ALL_KINDS G_MAXUINT

static RindRing *
ring_at (int place)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (place);

  return rind_test_random_ring (random, (RindPoint){ 60 + 100 * place, 100 }, 30, RIND_N_VERTICES);
}

static RindShape *
add_fruit (RindAnnotation *annotation, int place, const char *label, double score)
{
  g_autoptr (RindRing) ring = ring_at (place);
  RindShape *shape = rind_shape_new (RIND_SHAPE_POLYGON, g_intern_string (label), ring);

  shape->score = score;
  g_ptr_array_add (annotation->shapes, shape);
  return shape;
}

/* With a fruit at each place from FIRST up to END, of falling scores. */
static RindAnnotation *
photo_new (int first, int end)
{
  RindAnnotation *annotation = rind_annotation_new ("a.jpg", 800, 200);

  for (int place = first; place < end; place++)
    add_fruit (annotation, place, "fruit", 0.9 - 0.05 * place);
  return annotation;
}

static GPtrArray *
two_photos (RindAnnotation *first, RindAnnotation *second)
{
  GPtrArray *photos = g_ptr_array_new_with_free_func ((GDestroyNotify) rind_annotation_unref);

  g_ptr_array_add (photos, first);
  g_ptr_array_add (photos, second);
  return photos;
}

/* Takes both arrays over. */
static RindEvaluation *
evaluate (GPtrArray *truth, GPtrArray *predictions, const char *model_id)
{
  g_autoptr (GPtrArray) photos = truth;
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  g_autoptr (GArray) entrants = g_array_new (FALSE, FALSE, sizeof (RindEntrant));
  g_autoptr (RindReport) report = rind_report_new (NULL, NULL);

  g_array_set_clear_func (entrants, rind_entrant_clear);
  g_array_append_val (entrants, ((RindEntrant){ g_strdup ("model"), g_intern_string (model_id), predictions, NULL }));
  return rind_evaluation_new (photos, labels, entrants, &(RindRules){ RIND_MEASURE_ALL, 0.5, FALSE }, report);
}

/* Of four proposals two are accepted, one is edited and one deleted; one fruit is added. */
static RindAnnotation *
corrected_photo_new (void)
{
  g_autoptr (RindProposals) record = rind_proposals_new ("model", "id");
  g_autoptr (RindAnnotation) bare = photo_new (0, 0);

  for (int place = 0; place < 5; place++)
    {
      g_autoptr (RindRing) ring = ring_at (place);

      rind_proposals_add (
          record,
          &(RindPrediction){ .label = g_intern_string ("fruit"), .score = place < 4 ? 0.9 : 0.1, .ring = ring });
    }

  g_autoptr (RindAnnotation) photo = rind_review_propose (bare, record, 0.5);
  RindShape *edited = rind_shape_copy (photo->shapes->pdata[2]);
  g_autoptr (RindRing) proposed = edited->points;

  edited->points = rind_ring_transform (proposed, (RindPoint){ 1, 1 }, (RindPoint){ 3, 0 });
  g_ptr_array_set_size (photo->shapes, 2);
  g_ptr_array_add (photo->shapes, edited);
  add_fruit (photo, 6, "fruit", NAN);
  rind_annotation_derive_origins (photo);
  return rind_review_set_checked (photo, TRUE);
}

static void
test_corrections (void)
{
  g_autoptr (RindEvaluation) evaluation = evaluate (two_photos (corrected_photo_new (), corrected_photo_new ()),
                                                    two_photos (photo_new (0, 0), photo_new (0, 0)), "id");
  g_autofree char *text = rind_evaluation_dup_text (evaluation);
  const RindContender *model = evaluation->contenders;
  const RindCorrections expected = { { 4, 2, 2, 2 } };

  g_assert_cmpmem (&model->corrections[RIND_GROUP_ALL], sizeof expected, &expected, sizeof expected);
  g_assert_cmpfloat (rind_corrections_get_rate (model->corrections, RIND_CORRECTION_ACCEPTED), ==, 50);
  g_assert_cmpfloat (rind_corrections_get_rate (model->corrections, RIND_CORRECTION_ADDED), ==, 25);
  g_assert_true (isnan (model->scoreboard->groups[RIND_GROUP_ALL].segm.ap));
  g_assert_cmpint (model->scoreboard->groups[RIND_GROUP_ALL].n_failures[RIND_FAILURE_FALSE], ==, 2);
  rind_assert_mentions (text, "A model drew 6 of them (75.0%)");
  g_assert_null (strstr (text, "AP50"));
}

/* AP is of the photos that the model did not draw, and another model keeps all of them. */
static void
test_partly_flattered (void)
{
  g_autoptr (RindEvaluation) same = evaluate (two_photos (corrected_photo_new (), photo_new (0, 2)),
                                              two_photos (photo_new (0, 0), photo_new (0, 2)), "id");
  g_autoptr (RindEvaluation) other = evaluate (two_photos (corrected_photo_new (), photo_new (0, 2)),
                                               two_photos (photo_new (0, 0), photo_new (0, 2)), "other");

  g_assert_cmpint (same->contenders->n_flattered, ==, 1);
  g_assert_cmpfloat (same->contenders->scoreboard->groups[RIND_GROUP_ALL].segm.ar100, ==, 1);
  g_assert_cmpint (other->contenders->n_flattered, ==, 0);
  g_assert_cmpfloat (other->contenders->scoreboard->groups[RIND_GROUP_ALL].segm.ar100, ==, 2 / 6.0);
  g_assert_cmpint (other->n_drawn_by_model, ==, 3 + 2); /* by their origins, and by their scores */
}

static void
test_update (void)
{
  g_autoptr (RindEvaluation) before =
      evaluate (two_photos (photo_new (0, 3), photo_new (0, 1)), two_photos (photo_new (0, 2), photo_new (0, 3)), NULL);
  g_autoptr (GArray) failures = rind_evaluation_list_failures (before, 0, RIND_GROUP_ALL, ALL_KINDS);
  g_autoptr (GArray) false_ones = rind_evaluation_list_failures (before, 0, RIND_GROUP_ALL, 1 << RIND_FAILURE_FALSE);

  g_assert_cmpint (failures->len, ==, 3);
  g_assert_cmpint (g_array_index (failures, RindCase, 0).failure->kind, ==, RIND_FAILURE_MISSED);
  g_assert_cmpint (false_ones->len, ==, 2);
  g_assert_cmpint (g_array_index (false_ones, RindCase, 0).failure->prediction, ==, 1);

  RindAnnotation *fixed = photo_new (0, 2);
  add_fruit (fixed, 2, "new label", NAN);
  g_autoptr (RindEvaluation) updated = rind_evaluation_new_updated (before, 1, fixed);
  g_autoptr (RindEvaluation) afresh =
      evaluate (two_photos (photo_new (0, 3), fixed), two_photos (photo_new (0, 2), photo_new (0, 3)), NULL);
  g_autoptr (GBytes) first = rind_evaluation_dup_json (updated);
  g_autoptr (GBytes) second = rind_evaluation_dup_json (afresh);

  g_assert_true (g_bytes_equal (first, second));
  g_assert_true (updated->contenders->judgements[0] == before->contenders->judgements[0]);
  g_assert_cmpint (updated->contenders->scoreboard->groups[RIND_GROUP_ALL].n_failures[RIND_FAILURE_WRONG_LABEL], ==, 1);
}

static void
test_overrides (void)
{
  g_autoptr (RindAnnotation) annotation = photo_new (0, 0);
  RindShape *shape = add_fruit (annotation, 0, "fruit", NAN);

  shape->whole = rind_ring_transform (shape->points, (RindPoint){ 1, 3 }, (RindPoint){ 0, -200 });
  annotation->scene = g_intern_string ("connected");
  rind_flags_set (&annotation->flags, "poor-light", TRUE);

  g_autoptr (RindFruitSet) set = rind_survey_annotation (annotation);
  g_assert_cmpint (set->fruit[0].occlusion.level, ==, RIND_LEVEL_HEAVY);
  g_assert_cmpint (set->scene, ==, RIND_SCENE_CONNECTED);
  g_assert_cmpint (set->conditions, ==, 1 << RIND_CONDITION_POOR_LIGHT);
}

/* Zeros, and two corners in place of a corner and a size. */
static void
test_stale_sizes (void)
{
  g_autoptr (RindAnnotation) annotation = photo_new (1, 3);
  RindShape *zeros = annotation->shapes->pdata[0], *corners = annotation->shapes->pdata[1];
  RindBox box = rind_ring_bounds (corners->points);

  zeros->stated_area = 0;
  memset (zeros->stated_bbox, 0, sizeof zeros->stated_bbox);
  memcpy (corners->stated_bbox, &box, sizeof box);

  g_autoptr (RindFruitSet) set = rind_survey_annotation (annotation);
  g_assert_cmpfloat (set->fruit[0].area, ==, set->fruit[0].n_pixels);
  g_assert_cmpfloat (set->fruit[0].box_area, >, set->fruit[0].area);
  g_assert_cmpfloat (set->fruit[1].box.x1, ==, box.x1);
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/evaluation/corrections", test_corrections);
  g_test_add_func ("/evaluation/partly-flattered", test_partly_flattered);
  g_test_add_func ("/evaluation/update", test_update);
  g_test_add_func ("/evaluation/overrides", test_overrides);
  g_test_add_func ("/evaluation/stale-sizes", test_stale_sizes);
  return g_test_run ();
}
