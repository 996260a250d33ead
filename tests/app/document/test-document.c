/* Edits, gestures, undo and proposals, in memory. */
#include "tests/app/document/rind-fixture.h"

static const double scores[] = { 0.9, 0.6, 0.2, 0 };

static RindDocument *
new_document (gboolean has_proposals)
{
  g_autoptr (RindAnnotation) blank = rind_annotation_new ("a.png", PHOTO_WIDTH, PHOTO_HEIGHT);
  g_autoptr (RindProposals) proposals = new_proposals ("first", scores);
  RindDocument *document = rind_test_document_new (blank);

  rind_document_set_threshold (document, 0.5);
  if (has_proposals)
    rind_document_offer_proposals (document, proposals);
  return document;
}

static void
count (guint *counter)
{
  ++*counter;
}

static RindAnnotation *
dup_with_nudge (RindDocument *document, guint index)
{
  RindAnnotation *edited = rind_annotation_copy (rind_document_get_annotation (document));
  g_autoptr (RindShape) former = edited->shapes->pdata[index];

  edited->shapes->pdata[index] = dup_nudged (former);
  return edited;
}

static void
preview_nudge (RindDocument *document)
{
  g_autoptr (RindAnnotation) edited = dup_with_nudge (document, 0);

  rind_document_preview (document, edited);
}

static void
test_looking_is_no_edit (void)
{
  g_autoptr (RindDocument) document = new_document (TRUE);
  guint n_steps = 0;

  g_signal_connect_swapped (document, "history-changed", G_CALLBACK (count), &n_steps);
  assert_shows (document, "0p 1p");
  select_fruit (document, 1);
  rind_document_set_threshold (document, 0.1);
  assert_shows (document, "0p 1p 2p");
  g_assert_true (rind_document_is_selected (document, find_fruit (document, 1)->id));
  rind_document_label_selected (document, "fruit");
  rind_document_describe_selected (document, "");
  rind_document_flag_selected (document, "rotten", FALSE);
  rind_document_set_threshold (document, 0.8);
  assert_shows (document, "0p");
  g_assert_cmpuint (rind_document_get_selection (document)->len, ==, 0);
  rind_document_delete_selected (document);
  rind_document_set_shows_proposals (document, FALSE);
  assert_shows (document, "");
  rind_document_set_shows_proposals (document, TRUE);
  assert_shows (document, "0p");
  g_assert_cmpuint (n_steps, ==, 0);
}

static void
test_gesture (void)
{
  g_autoptr (RindDocument) document = new_document (TRUE);
  const RindShape *idle = find_fruit (document, 1);

  preview_nudge (document);
  rind_document_cancel_preview (document);
  g_assert_null (rind_document_get_undo_action (document));

  for (int i = 0; i < 5; i++)
    preview_nudge (document);
  rind_document_edit (document, rind_document_get_annotation (document), "Move");
  assert_shows (document, "0e 1p");
  g_assert_true (find_fruit (document, 1) == idle);
  g_assert_cmpstr (rind_document_get_undo_action (document), ==, "Move");

  rind_document_undo (document);
  assert_shows (document, "0p 1p");
  g_assert_null (rind_document_get_undo_action (document));
  g_assert_cmpuint (rind_document_get_selection (document)->len, ==, 1);
  g_assert_true (rind_document_is_selected (document, find_fruit (document, 0)->id));
}

static void
test_late_proposals (void)
{
  g_autoptr (RindDocument) document = new_document (FALSE);
  g_autoptr (RindProposals) proposals = new_proposals ("first", scores);

  draw (document, 1);
  preview_nudge (document);
  g_assert_true (rind_document_needs_proposals (document, "first"));
  rind_document_offer_proposals (document, proposals);
  g_assert_false (rind_document_needs_proposals (document, "first"));
  assert_shows (document, "1d");
  rind_document_edit (document, rind_document_get_annotation (document), "Move");
  assert_shows (document, "0p 1d");

  rind_document_undo (document);
  rind_document_undo (document);
  assert_shows (document, "0p 1p");
  rind_document_redo (document);
  assert_shows (document, "0p 1d");
}

static void
test_another_model (void)
{
  g_autoptr (RindDocument) document = new_document (TRUE);
  g_autoptr (RindProposals) second = new_proposals ("second", (double[]){ 0.9, 0.9, 0.9, 0.9, 0 });

  select_fruit (document, 0);
  rind_document_delete_selected (document);
  g_assert_false (rind_document_needs_proposals (document, "second"));
  rind_document_offer_proposals (document, second);
  assert_shows (document, "1p");

  preview_nudge (document);
  rind_document_renew_proposals (document, second);
  assert_shows (document, "1p");
  rind_document_edit (document, rind_document_get_annotation (document), "Move");
  assert_shows (document, "1e 2p 3p");
  rind_document_undo (document);
  assert_shows (document, "1e");
}

static void
test_checking (void)
{
  g_autoptr (RindDocument) document = new_document (TRUE);
  g_autoptr (RindDocument) unbiased = new_document (TRUE);

  rind_document_set_checked (document, TRUE);
  rind_document_set_threshold (document, 0.1);
  assert_shows (document, "0a 1a");
  rind_document_set_checked (document, FALSE);
  assert_shows (document, "0a 1a 2p");

  rind_document_set_shows_proposals (unbiased, FALSE);
  draw (unbiased, 7);
  rind_document_set_checked (unbiased, TRUE);
  rind_document_set_shows_proposals (unbiased, TRUE);
  assert_shows (unbiased, "7d");
  g_assert_null (rind_document_get_annotation (unbiased)->proposals);
}

static void
test_typing (void)
{
  g_autoptr (RindDocument) document = new_document (TRUE);

  rind_document_set_note (document, "w");
  rind_document_set_note (document, "wet");
  select_fruit (document, 0);
  rind_document_describe_selected (document, "a");
  rind_document_describe_selected (document, "ab");
  select_fruit (document, 1);
  rind_document_describe_selected (document, "c");
  g_assert_cmpuint (rind_document_get_history (document)->cursor, ==, 3);
  rind_document_undo (document);
  g_assert_cmpstr (find_fruit (document, 0)->description, ==, "ab");
  g_assert_cmpstr (rind_document_get_annotation (document)->note, ==, "wet");
}

static void
test_relabelling_keeps_fruit_apart (void)
{
  g_autoptr (RindDocument) document = new_document (FALSE);
  g_autoptr (GPtrArray) instances = NULL;

  for (int i = 0; i < 4; i++)
    {
      g_autoptr (RindShape) piece = new_fruit (i, i < 2 ? "ripe" : "unripe");

      piece->has_group = TRUE;
      rind_test_put_shape (document, piece, "Draw");
    }
  select_fruit (document, 3);
  rind_document_label_selected (document, "ripe");
  instances = rind_annotation_dup_instances (rind_document_get_annotation (document));
  g_assert_cmpuint (instances->len, ==, 2);
  g_assert_cmpstr (find_fruit (document, 2)->label, ==, "ripe");
  g_assert_cmpint (find_fruit (document, 2)->group_id, ==, find_fruit (document, 3)->group_id);
}

static void
test_history_is_bounded (void)
{
  g_autoptr (RindDocument) document = new_document (FALSE);
  const RindHistory *history = rind_document_get_history (document);

  for (int i = 0; i < RIND_HISTORY_MAX_STEPS + 20; i++)
    draw (document, i);
  g_assert_cmpuint (history->cursor, ==, RIND_HISTORY_MAX_STEPS);

  for (int i = 0; i < 5; i++)
    {
      g_autoptr (RindRing) ring = rind_ring_new (NULL, RIND_HISTORY_MAX_BYTES / sizeof (RindPoint) * 2 / 5);
      g_autoptr (RindShape) huge = rind_shape_new (RIND_SHAPE_OTHER, "path", ring);

      rind_test_put_shape (document, huge, "Draw");
    }
  g_assert_cmpuint (history->cursor, ==, 2);
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/document/looking-is-no-edit", test_looking_is_no_edit);
  g_test_add_func ("/document/gesture", test_gesture);
  g_test_add_func ("/document/late-proposals", test_late_proposals);
  g_test_add_func ("/document/another-model", test_another_model);
  g_test_add_func ("/document/checking", test_checking);
  g_test_add_func ("/document/typing", test_typing);
  g_test_add_func ("/document/relabelling-keeps-fruit-apart", test_relabelling_keeps_fruit_apart);
  g_test_add_func ("/document/history-is-bounded", test_history_is_bounded);
  return g_test_run ();
}
