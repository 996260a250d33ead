/* Fruit stand 100 pixels apart, so a shape's place says which one it outlines. */
#include "tests/support/rind-test-review.h"

#include "io/labelme/rind-labelme.h"
#include "tests/support/rind-test.h"

#define SPACING 100

static RindRing *
outline_fruit (const char *by, int fruit)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (g_str_hash (by) + fruit);

  return rind_test_random_ring (random, (RindPoint){ (fruit + 0.5) * SPACING, 0.5 * SPACING }, 30, RIND_N_VERTICES);
}

RindProposals *
rind_test_predict (const char *model)
{
  RindProposals *proposals = rind_proposals_new (model, model);

  for (int i = 0; i < RIND_TEST_N_FRUIT; i++)
    {
      g_autoptr (RindRing) ring = outline_fruit (model, i);

      rind_proposals_add (proposals, &(RindPrediction){ .label = g_intern_string ("fruit"),
                                                        .score = 0.9 - 0.1 * i,
                                                        .ring = ring,
                                                        .errors = { 1.25F, 0.5F } });
    }
  return proposals;
}

RindAnnotation *
rind_test_propose (const char *model, double min_score)
{
  g_autoptr (RindAnnotation) blank = rind_annotation_new ("a.jpg", (RIND_TEST_N_FRUIT + 1) * SPACING, SPACING);
  g_autoptr (RindProposals) proposals = rind_test_predict (model);

  return rind_review_propose (blank, proposals, min_score);
}

static int
locate (const RindShape *shape)
{
  RindBox bounds = rind_ring_bounds (shape->points);

  return (bounds.x0 + bounds.x1) / 2 / SPACING;
}

void
rind_test_nudge (RindAnnotation *annotation, int fruit)
{
  for (guint i = 0; i < annotation->shapes->len; i++)
    if (locate (annotation->shapes->pdata[i]) == fruit)
      {
        g_autoptr (RindShape) old = annotation->shapes->pdata[i];
        RindShape *moved = annotation->shapes->pdata[i] = rind_shape_copy (old);

        rind_ring_unref (moved->points);
        moved->points = rind_ring_transform (old->points, (RindPoint){ 1, 1 }, (RindPoint){ 0, 0.5 });
      }
  rind_annotation_derive_origins (annotation);
}

void
rind_test_delete (RindAnnotation *annotation, int fruit)
{
  for (guint i = annotation->shapes->len; i-- > 0;)
    if (locate (annotation->shapes->pdata[i]) == fruit)
      g_ptr_array_remove_index (annotation->shapes, i);
}

RindShape *
rind_test_draw (RindAnnotation *annotation, int fruit)
{
  g_autoptr (RindRing) ring = outline_fruit ("person", fruit);
  RindShape *shape = rind_shape_new (RIND_SHAPE_POLYGON, "fruit", ring);

  g_ptr_array_add (annotation->shapes, shape);
  return shape;
}

void
rind_test_step (RindAnnotation **annotation, RindAnnotation *next)
{
  rind_annotation_unref (*annotation);
  *annotation = next;
}

char *
rind_test_describe (const RindAnnotation *annotation)
{
  GString *text = g_string_new (NULL);

  for (int fruit = 0; fruit <= RIND_TEST_N_FRUIT; fruit++)
    {
      gsize start = text->len;

      for (guint i = 0; i < annotation->shapes->len; i++)
        {
          const RindShape *shape = annotation->shapes->pdata[i];

          if (locate (shape) == fruit)
            g_string_append_c (text, "DPAE?"[shape->origin]);
        }
      g_string_append (text, text->len == start ? "- " : " ");
    }
  return g_strchomp (g_string_free (text, FALSE));
}

RindAnnotation *
rind_test_reload (const RindAnnotation *annotation)
{
  g_autoptr (GBytes) content = rind_labelme_serialize (annotation, "a.json");
  g_autoptr (GError) error = NULL;
  RindAnnotation *loaded =
      rind_labelme_parse (content, "a.json", &(RindLabelmeOptions){ .needs_no_photo = TRUE }, &error);

  g_assert_no_error (error);
  return loaded;
}

gboolean
rind_test_save_alike (const RindAnnotation *a, const RindAnnotation *b)
{
  g_autoptr (GBytes) first = rind_labelme_serialize (a, "a.json"), second = rind_labelme_serialize (b, "a.json");

  return g_bytes_equal (first, second);
}
