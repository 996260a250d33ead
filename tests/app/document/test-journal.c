/* What a journal keeps, how large it grows, and what becomes of a damaged one. */
#include <fcntl.h>
#include <glib/gstdio.h>

#include "app/document/rind-packing.h"
#include "app/rind-quota.h"
#include "tests/app/document/rind-fixture.h"

static RindHistory *
pack_and_unpack (const RindHistory *history, gsize *size)
{
  g_autoptr (GVariant) packed = g_variant_ref_sink (rind_history_pack (history));
  g_autoptr (GBytes) bytes = g_variant_get_data_as_bytes (packed);
  g_autoptr (GVariant) read =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (RIND_PACKED_HISTORY_TYPE), bytes, FALSE));

  *size = g_bytes_get_size (bytes);
  return rind_history_unpack (read, rind_history_get_present (history));
}

static void
assert_survives (const RindAnnotation *annotation, const char *path)
{
  g_autoptr (RindHistory) history = rind_history_new (annotation);
  gsize size;
  g_autoptr (RindHistory) copy = pack_and_unpack (history, &size);
  g_autoptr (GBytes) before = rind_labelme_serialize (annotation, path);
  g_autoptr (GBytes) after = rind_labelme_serialize (rind_history_get_present (copy), path);

  if (!g_bytes_equal (before, after))
    g_error ("The journal changed %s", path);
}

static void
test_every_field (void)
{
  g_autoptr (RindAnnotation) blank = rind_annotation_new ("a.jpg", PHOTO_WIDTH, PHOTO_HEIGHT);
  g_autoptr (RindProposals) proposals = new_proposals ("model", (double[]){ 0.9, 0.1, 0 });
  g_autoptr (RindAnnotation) annotation = rind_review_propose (blank, proposals, 0.5);
  RindShape *shape = new_fruit (5, "pomme d’été");
  g_autoptr (RindMask) mask = rind_mask_new_from_rings (PHOTO_WIDTH, PHOTO_HEIGHT, &shape->points, 1);

  shape->origin = RIND_ORIGIN_PROMPTED;
  shape->score = 0.25;
  shape->has_group = shape->is_crowd = TRUE;
  shape->group_id = G_MAXINT64;
  shape->description = g_strdup ("a\nb");
  shape->whole = rind_ring_ref (shape->points);
  shape->depth = -2;
  shape->extra = rind_json_new (RIND_JSON_OBJECT);
  rind_json_add (shape->extra, "id", rind_json_new_text (RIND_JSON_NUMBER, "9007199254740993", -1));
  rind_flags_set (&shape->flags, "rotten", TRUE);
  g_ptr_array_add (annotation->shapes, shape);
  g_ptr_array_add (annotation->shapes, rind_shape_new_from_mask ("mask", mask));
  annotation->role = RIND_ROLE_TEST;
  annotation->note = g_strdup ("wet");
  annotation->scene = g_intern_string ("night");
  annotation->extra = rind_json_ref (shape->extra);
  annotation->photo_data = g_bytes_new_static ("pixels", 6);
  annotation->merged =
      g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (guint64)), (guint64[]){ 7, G_MAXUINT64 }, 2);
  rind_flags_set (&annotation->flags, "blurred", FALSE);
  assert_survives (annotation, "/a.json");

  /* A field that the journal left out would be lost at the next save. When one of these fails, pack the new field. */
  if (sizeof (gpointer) == 8)
    {
      g_assert_cmpuint (sizeof (RindShape), ==, 144);
      g_assert_cmpuint (sizeof (RindAnnotation), ==, 104);
      g_assert_cmpuint (sizeof (RindPrediction), ==, 560);
    }
}

static void
test_files_of_other_programs (void)
{
  g_autofree char *cases = rind_test_dup_shared_path ("formats");
  g_autoptr (GPtrArray) names = cases != NULL ? rind_labelme_list (cases, NULL, NULL) : NULL;
  guint n_read = 0;

  if (cases == NULL)
    return;
  for (guint i = 0; i < names->len; i++)
    {
      g_autofree char *path = g_build_filename (cases, names->pdata[i], NULL);
      g_autoptr (RindAnnotation) annotation = rind_labelme_read (path, NULL, NULL, NULL);

      if (annotation != NULL)
        assert_survives (annotation, path);
      n_read += annotation != NULL;
    }
  g_assert_cmpuint (n_read, >, 10);
}

static void
test_is_compact (void)
{
  g_autoptr (RindAnnotation) crowded = rind_annotation_new ("a.jpg", PHOTO_WIDTH, PHOTO_HEIGHT);
  g_autoptr (RindDocument) document = NULL;
  gsize first_size, last_size;

  for (int i = 0; i < 5000; i++)
    g_ptr_array_add (crowded->shapes, new_fruit (i, "apple"));
  document = rind_test_document_new (crowded);
  rind_history_free (pack_and_unpack (rind_document_get_history (document), &first_size));
  for (int i = 0; i < 300; i++)
    {
      g_autoptr (RindShape) nudged = dup_nudged (crowded->shapes->pdata[i * 16]);

      rind_test_put_shape (document, nudged, "Move");
    }

  g_autoptr (RindHistory) copy = pack_and_unpack (rind_document_get_history (document), &last_size);

  g_assert_cmpuint (copy->cursor, ==, 300);
  g_assert_cmpuint (first_size, <, 5000 * 2200);
  g_assert_cmpuint (last_size - first_size, <, 300 * 5000);
}

static void
test_damaged (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);
  g_autofree char *photo = make_photo ("a.jpg");
  g_autofree char *folder = g_build_filename (g_get_user_state_dir (), "rind", "history", NULL);
  g_autoptr (RindSaver) saver = load_saver (photo);

  draw (rind_saver_get_document (saver), 1);
  g_clear_object (&saver);

  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autofree char *path = g_build_filename (folder, g_dir_read_name (dir), NULL);
  g_autofree char *content = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &content, &size, NULL));
  for (int i = 0; i < 60; i++)
    {
      g_autofree char *damaged = g_memdup2 (content, size);
      gsize place = i < 30 ? i : g_rand_int_range (random, 0, size);

      damaged[place] ^= 3;
      g_assert_true (g_file_set_contents (path, damaged, i % 2 ? size : place, NULL));
      saver = load_saver (photo);
      assert_shows (rind_saver_get_document (saver), "1d");
      g_assert_null (rind_document_get_undo_action (rind_saver_get_document (saver)));
      g_clear_object (&saver);
    }
}

static void
test_quota (void)
{
  static RindQuota quota = { .max_bytes = 800 };
  g_autofree char *text = g_strnfill (40, 'x');

  for (int i = 1; i <= 60; i++)
    {
      g_autofree char *name = g_strdup_printf ("cache/%d", i);
      g_autofree char *path = rind_test_write (name, text);
      g_autofree char *folder = g_path_get_dirname (path);

      g_assert_no_errno (utimensat (AT_FDCWD, path, (struct timespec[]){ { i, 0 }, { i, 0 } }, 0));
      rind_quota_spend (&quota, folder, 40);
      g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
      g_assert_cmpuint (count_files (folder), <=, 20);
      g_assert_cmpuint (count_files (folder), >=, MIN (i, 17));
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/journal/every-field", test_every_field);
  g_test_add_func ("/journal/files-of-other-programs", test_files_of_other_programs);
  g_test_add_func ("/journal/is-compact", test_is_compact);
  g_test_add_func ("/journal/damaged", test_damaged);
  g_test_add_func ("/journal/quota", test_quota);
  return g_test_run ();
}
