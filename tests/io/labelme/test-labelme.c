/* Rind's own fields in a LabelMe file, and which file belongs to which photo. */
#include "io/labelme/rind-labelme.h"
#include "tests/support/rind-test-review.h"
#include "tests/support/rind-test.h"

static const RindLabelmeOptions without_photo = { .needs_no_photo = TRUE };

/* The fixture stands for the files that users have. Never write it anew. */
static void
test_version_1 (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_BUILT, "io", "labelme", "version-1.json", NULL);
  g_autoptr (RindAnnotation) photo = rind_labelme_read (path, &without_photo, NULL, NULL);
  g_autoptr (GBytes) stored = rind_file_read (path, G_MAXINT, NULL, NULL), again = rind_labelme_serialize (photo, path);
  const RindPrediction *first = rind_proposals_get (photo->proposals, 0);
  const RindShape *drawn = photo->shapes->pdata[1];

  rind_assert_origins (photo, "P - E - - - D");
  g_assert_false (photo->is_checked);
  g_assert_cmpint (photo->role, ==, RIND_ROLE_TEST);
  g_assert_cmpstr (photo->note, ==, "dusk");
  g_assert_cmpstr (photo->scene, ==, "overlapped");
  g_assert_cmpuint (photo->merged->len, ==, 1);
  g_assert_cmpstr (photo->proposals->model_name, ==, "b");
  g_assert_cmpstr (rind_proposals_get (photo->proposals, 7)->earlier_model, ==, "a");
  g_assert_cmpint (rind_review_get_fate (photo, rind_proposals_get (photo->proposals, 6)), ==, RIND_FATE_DELETED);
  g_assert_cmpfloat (first->score, ==, 0.9);
  g_assert_cmpfloat (first->errors[0], ==, 1.25);
  g_assert_true (drawn->is_crowd && drawn->depth == 2 && drawn->whole->n_points == 4);
  g_assert_true (g_bytes_equal (stored, again));
}

static RindAnnotation *
parse_with (const char *shape, const char *rest, GError **error)
{
  g_autofree char *text =
      g_strdup_printf ("{\"shapes\": [%s], \"imageWidth\": 20, \"imageHeight\": 20.0%s}", shape, rest);
  g_autoptr (GBytes) content = g_bytes_new (text, strlen (text));

  return rind_labelme_parse (content, "a.json", &without_photo, error);
}

static void
assert_saves (const RindAnnotation *annotation, const char *part)
{
  g_autoptr (GBytes) content = rind_labelme_serialize (annotation, "a.json");

  rind_assert_mentions ((const char *) g_bytes_get_data (content, NULL), part);
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "{\"points\": []}", "", "label" },
    { "{\"label\": \"a\", \"points\": [[1, 2, 3]]}", "", "more than an x and a y" },
    { "{\"label\": \"a\", \"points\": [[1, null]]}", "", "expected a number" },
    { "{\"label\": \"a\", \"points\": [[1, 1e300]]}", "", "limit" },
    { "{\"label\": \"a\", \"points\": [[1, 1]], \"shape_type\": \"mask\", \"mask\": \"AAAA\"}", "", "mask of shape 1" },
    { "{\"label\": \"a\", \"points\": [], \"rind\": {\"version\": 2}}", "", "newer" },
    { "", ", \"rind\": {\"version\": 2}", "newer" },
    { "", ", \"rind\": {\"version\": 1, \"role\": \"tset\"}", "role" },
    { "", ", \"rind\": {\"version\": 1, \"proposals\": {}}", "proposals" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (parse_with (cases[i][0], cases[i][1], &error));
      rind_assert_mentions (error->message, "a.json");
      rind_assert_mentions (error->message, cases[i][2]);
    }
}

static void
test_newer_is_not_replaced (void)
{
  g_autofree char *path = rind_test_write ("a.json", "{\"shapes\": [], \"rind\": {\"version\": 2}}");
  g_autoptr (RindAnnotation) photo = rind_test_propose ("a", 0);
  RindFileStamp before = rind_file_stamp (path);
  g_autoptr (GError) error = NULL;

  g_assert_false (rind_labelme_write (photo, path, &before, NULL, &error));
  g_assert_error (error, G_IO_ERROR, RIND_LABELME_ERROR_NEWER);
  g_assert_cmpint (rind_file_stamp (path).size, ==, before.size);
}

static void
test_checked (void)
{
  g_autoptr (RindAnnotation) plain = parse_with ("", ", \"checked\": false", NULL);
  g_autoptr (RindAnnotation) unticked = parse_with ("", ", \"flags\": {\"checked\": false}", NULL);

  g_assert_true (plain->is_checked);
  assert_saves (plain, "\"checked\": true");
  g_assert_false (unticked->is_checked);
  g_assert_null (unticked->flags);
}

static void
test_odd_values_survive (void)
{
  g_autoptr (RindAnnotation) photo =
      parse_with ("{\"label\": \"a\", \"points\": [], \"group_id\": \"left\", \"score\": \"high\", \"rind\": "
                  "\"thick\", \"flags\": {\"n\": 3, \"b\": true}}",
                  ", \"rind\": {\"version\": 1, \"later\": 1.50}", NULL);
  const char *const parts[] = { "\"group_id\": \"left\"", "\"score\": \"high\"", "\"rind\": \"thick\"",
                                "{\"b\":true,\"n\":3}", "\"later\": 1.50" };

  photo->role = RIND_ROLE_TEST;
  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    assert_saves (photo, parts[i]);
}

static void
test_edited_dialect_is_polygon (void)
{
  g_autoptr (RindAnnotation) photo = parse_with (
      "{\"label\": \"a\", \"points\": [[0, 0], [4, 0], [4, 4], [0, 4]], \"shape_type\": \"rotation\"}", "", NULL);

  assert_saves (photo, "\"rotation\"");
  rind_test_nudge (photo, 0);
  assert_saves (photo, "\"polygon\"");
}

static void
test_type_in_any_case (void)
{
  g_autoptr (RindAnnotation) photo =
      parse_with ("{\"label\": \"a\", \"points\": [[0, 0], [4, 4]], \"shape_type\": \"Rectangle \"}", "", NULL);

  g_assert_true (rind_shape_encloses (photo->shapes->pdata[0]));
}

static void
test_mask_becomes_polygons (void)
{
  g_autoptr (RindMask) mask = rind_mask_new (4, 5, (guint32[]){ 1, 2, 12, 3, 2 }, 5);
  g_autoptr (RindAnnotation) photo = rind_annotation_new ("a.jpg", 4, 5);

  g_ptr_array_add (photo->shapes, rind_shape_new_from_mask ("a", mask));
  g_ptr_array_add (photo->shapes, rind_shape_new_from_mask ("a", mask));
  rind_test_step (&photo, rind_test_reload (photo));

  g_autoptr (GPtrArray) instances = rind_annotation_dup_instances (photo);
  g_autoptr (RindMask) filled = rind_instance_dup_mask (instances->pdata[1], 4, 5);

  g_assert_cmpuint (photo->shapes->len, ==, 4);
  g_assert_cmpuint (instances->len, ==, 2);
  g_assert_true (rind_mask_equal (filled, mask));
}

static void
assert_label_file (const char *photo, const char *labels, const char *expected)
{
  g_autofree char *photo_path = rind_test_write (photo, ""), *wanted = rind_test_dup_scratch_path (expected);
  g_autofree char *labels_dir = labels != NULL ? rind_test_dup_scratch_path (labels) : NULL;
  g_autoptr (RindLabelmeIndex) index = rind_labelme_index_new ();
  g_autofree char *alone = rind_labelme_dup_path (NULL, photo_path, labels_dir);
  g_autofree char *indexed = rind_labelme_dup_path (index, photo_path, labels_dir);

  g_assert_cmpstr (alone, ==, wanted);
  g_assert_cmpstr (indexed, ==, wanted);
}

static void
test_paths (void)
{
  assert_label_file ("a.jpg", NULL, "a.json");
  assert_label_file ("a.png", NULL, "a.png.json");
  assert_label_file ("A.bmp", NULL, "A.json");
  assert_label_file ("a.jpg", "out", "out/a.json");
  assert_label_file ("a.png", "out", "out/a.png.json");

  /* The photo that came first keeps its file, though the later one sorts before it. */
  g_free (rind_test_write ("b.png", ""));
  g_free (rind_test_write ("b.JSON", "{\"imagePath\": \"C:\\\\photos\\\\b.PNG\"}"));
  assert_label_file ("b.jpg", NULL, "b.jpg.json");
  assert_label_file ("b.png", NULL, "b.JSON");

  /* A long name stays when the other photo has gone. */
  g_free (rind_test_write ("c.png.json", "{}"));
  assert_label_file ("c.png", NULL, "c.png.json");
  assert_label_file ("c.webp", NULL, "c.json");
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/labelme/version-1", test_version_1);
  g_test_add_func ("/labelme/refusals", test_refusals);
  g_test_add_func ("/labelme/newer-is-not-replaced", test_newer_is_not_replaced);
  g_test_add_func ("/labelme/checked", test_checked);
  g_test_add_func ("/labelme/odd-values-survive", test_odd_values_survive);
  g_test_add_func ("/labelme/edited-dialect-is-polygon", test_edited_dialect_is_polygon);
  g_test_add_func ("/labelme/type-in-any-case", test_type_in_any_case);
  g_test_add_func ("/labelme/mask-becomes-polygons", test_mask_becomes_polygons);
  g_test_add_func ("/labelme/paths", test_paths);
  return g_test_run ();
}
