/* The commands on the selection. */
#include "app/tools/rind-selection.h"
#include "tests/app/tools/desk.h"
#include "tests/support/rind-test.h"

static void
test_merge (Desk *desk)
{
  desk_add_square (desk, 100, 100, 100);
  desk_add_square (desk, 150, 150, 100);
  desk_add_square (desk, 500, 500, 50);
  desk_add_points (desk, RIND_SHAPE_OTHER, (RindPoint){ 0, 0 }, (RindPoint){ 300, 300 });
  rind_selection_take_all (desk->document);
  g_assert_true (rind_selection_merge (desk->document, NULL));

  g_assert_cmpuint (desk_count_shapes (desk), ==, 3);
  g_assert_cmpfloat (desk_measure (desk, 0), ==, 17500);
  g_assert_cmpfloat (desk_measure (desk, 1), ==, 2500);
  g_assert_true (desk_get_shape (desk, 1)->has_group);
  g_assert_true (rind_selection_ungroup (desk->document, NULL));
  g_assert_false (desk_get_shape (desk, 1)->has_group);
  g_assert_false (rind_selection_ungroup (desk->document, NULL));
}

static void
test_subtract (Desk *desk)
{
  g_autoptr (GError) error = NULL;

  desk_add_square (desk, 100, 100, 100);
  desk_add_square (desk, 150, 150, 100);
  desk_add_square (desk, 210, 210, 30);
  desk_click (desk, 120, 120);
  g_assert_true (rind_selection_subtract (desk->document, NULL));
  g_assert_cmpfloat (desk_measure (desk, 0), ==, 7500);
  g_assert_cmpfloat (desk_measure (desk, 1), ==, 10000);
  g_assert_false (rind_selection_subtract (desk->document, NULL));

  desk_click (desk, 225, 225);
  g_assert_false (rind_selection_subtract (desk->document, &error));
  rind_assert_mentions (error->message, "Nothing would be left");
  g_assert_cmpuint (desk_count_shapes (desk), ==, 3);
}

static void
test_copies (Desk *desk)
{
  desk_add_square (desk, 100, 100, 80);
  desk_add_points (desk, RIND_SHAPE_RECTANGLE, (RindPoint){ 300, 100 }, (RindPoint){ 400, 200 });
  rind_selection_take_all (desk->document);
  g_assert_true (rind_selection_group (desk->document, NULL));
  g_assert_cmpstr (desk_get_shape (desk, 1)->label, ==, "apple");

  g_autoptr (RindAnnotation) copied = rind_selection_copy (desk->document);

  g_assert_true (rind_selection_duplicate (desk->document, NULL));
  desk_assert_selected (desk, "23");
  desk_assert_bounds (desk, 2, (RindBox){ 110, 110, 190, 190 });
  g_assert_cmpint (desk_get_shape (desk, 2)->group_id, ==, desk_get_shape (desk, 3)->group_id);
  g_assert_cmpint (desk_get_shape (desk, 2)->group_id, !=, desk_get_shape (desk, 0)->group_id);
  rind_selection_paste (desk->document, copied);
  desk_assert_bounds (desk, 4, (RindBox){ 120, 120, 200, 200 });

  g_autoptr (RindAnnotation) smaller = rind_annotation_new ("b.jpg", 500, 400);
  g_autoptr (RindDocument) other = rind_test_document_new (smaller);

  rind_selection_paste (other, copied);
  desk_assert_bounds (&(Desk){ .document = other }, 1, (RindBox){ 150, 50, 200, 100 });
}

static void
test_new_groups_are_unused (Desk *desk)
{
  for (int i = 0; i < 2; i++)
    {
      desk_add_square (desk, 100 * i, 0, 50);

      RindShape *piece = rind_shape_copy (desk_get_shape (desk, i));

      piece->has_group = TRUE;
      piece->group_id = 2 + i;
      desk_add_shape (desk, piece);
    }
  rind_selection_take_all (desk->document);
  rind_selection_duplicate (desk->document, NULL);
  g_assert_cmpint (desk_get_shape (desk, 2)->group_id, ==, 1);
  g_assert_cmpint (desk_get_shape (desk, 3)->group_id, ==, 4);
}

static void
test_vertex_counts (Desk *desk)
{
  desk_add_square (desk, 100, 100, 200);
  desk_add_points (desk, RIND_SHAPE_RECTANGLE, (RindPoint){ 400, 100 }, (RindPoint){ 500, 200 });
  rind_selection_take_all (desk->document);
  g_assert_true (rind_selection_simplify (desk->document, NULL));
  g_assert_cmpint (desk_get_shape (desk, 0)->points->n_points, ==, 4);
  g_assert_cmpint (desk_get_shape (desk, 1)->kind, ==, RIND_SHAPE_RECTANGLE);

  rind_selection_take_all (desk->document);
  g_assert_true (rind_selection_resample (desk->document, NULL));
  g_assert_true (rind_selection_smooth (desk->document, NULL));
  for (guint i = 0; i < 2; i++)
    g_assert_cmpint (desk_get_shape (desk, i)->points->n_points, ==, RIND_N_VERTICES);
  g_assert_cmpfloat (desk_measure (desk, 1), ==, 10000);
}

static void
test_stepping_and_nudging (Desk *desk)
{
  rind_selection_step (desk->document, 1);
  for (int i = 0; i < 3; i++)
    desk_add_square (desk, 100 * i, 0, 50);
  rind_selection_step (desk->document, -1);
  desk_assert_selected (desk, "2");
  rind_selection_step (desk->document, 1);
  desk_assert_selected (desk, "0");
  rind_selection_nudge (desk->document, (RindPoint){ -1, 1 });
  desk_assert_bounds (desk, 0, (RindBox){ 0, 1, 50, 51 });
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  desk_add_test ("/selection/merge", test_merge);
  desk_add_test ("/selection/subtract", test_subtract);
  desk_add_test ("/selection/copies", test_copies);
  desk_add_test ("/selection/new-groups-are-unused", test_new_groups_are_unused);
  desk_add_test ("/selection/vertex-counts", test_vertex_counts);
  desk_add_test ("/selection/stepping-and-nudging", test_stepping_and_nudging);
  return g_test_run ();
}
