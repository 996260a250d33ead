/* The decoded photos and the thumbnails are reused while, and only while, their files stay the same. */
#include "app/folder/rind-photo-cache.h"
#include "app/folder/rind-thumbnails.h"
#include "io/rind-files.h"
#include "tests/app/folder/wait.h"
#include "tests/support/rind-test-images.h"
#include "tests/support/rind-test.h"

static void
keep_result (GObject *source, GAsyncResult *result, gpointer kept)
{
  *(GAsyncResult **) kept = g_object_ref (result);
}

static RindPyramid *
load (RindPhotoCache *cache, const char *path, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rind_photo_cache_load_async (cache, path, NULL, keep_result, &result);
  wait_until (result != NULL);
  return rind_photo_cache_load_finish (cache, result, error);
}

static void
test_reuse (void)
{
  g_autoptr (RindPhotoCache) cache = rind_photo_cache_new ();
  g_autofree char *a = rind_test_write_photo ("a.jpg", 300, 200), *b = rind_test_write_photo ("b.jpg", 400, 200);
  g_autoptr (RindPyramid) first = load (cache, a, NULL);

  rind_photo_cache_look_ahead (cache, (const char *const[]){ b, a, b, NULL });

  g_autoptr (RindPyramid) second = load (cache, b, NULL);
  g_autoptr (RindPyramid) again = load (cache, a, NULL);

  g_assert_cmpint (rind_pyramid_get_width (second), ==, 400);
  g_assert_true (again == first);

  g_free (rind_test_write_photo ("b.jpg", 500, 200));

  g_autoptr (RindPyramid) changed = load (cache, b, NULL);

  g_assert_cmpint (rind_pyramid_get_width (changed), ==, 500);
  rind_photo_cache_look_ahead (cache, (const char *const[]){ NULL });
  g_clear_object (&again);
  g_object_add_weak_pointer (G_OBJECT (first), (gpointer *) &first);
  g_object_unref (first);
  wait_until (first == NULL);
}

static void
test_overtaken_and_failed (void)
{
  g_autoptr (RindPhotoCache) cache = rind_photo_cache_new ();
  g_autofree char *a = rind_test_write_photo ("a.jpg", 300, 200), *b = rind_test_write ("b.jpg", "");
  g_autoptr (GAsyncResult) overtaken = NULL;
  g_autoptr (GError) error = NULL, cancellation = NULL;

  rind_photo_cache_load_async (cache, a, NULL, keep_result, &overtaken);
  rind_photo_cache_look_ahead (cache, (const char *const[]){ b, NULL });
  g_assert_null (load (cache, b, &error));
  rind_assert_mentions (error->message, "b.jpg: the file is empty");
  wait_until (overtaken != NULL);
  g_assert_null (rind_photo_cache_load_finish (cache, overtaken, &cancellation));
  g_assert_error (cancellation, G_IO_ERROR, G_IO_ERROR_CANCELLED);

  g_free (rind_test_write_photo ("b.jpg", 500, 200));

  g_autoptr (RindPyramid) mended = load (cache, b, NULL);

  g_assert_nonnull (mended);
}

static RindImage *
load_thumbnail (RindThumbnails *thumbnails, const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (GAsyncResult) result = NULL;

  rind_thumbnails_load_async (thumbnails, path, cancellable, keep_result, &result);
  wait_until (result != NULL);
  return rind_thumbnails_load_finish (thumbnails, result, error);
}

static void
assert_thumbnail (RindThumbnails *thumbnails, const char *path, int width, int height)
{
  g_autoptr (RindImage) thumbnail = load_thumbnail (thumbnails, path, NULL, NULL);
  g_autoptr (RindImage) expected = rind_test_gradient_image (width, height);

  g_assert_cmpint (rind_test_compare_images (thumbnail, expected), <=, 12);
}

/* The path of the one stored thumbnail. */
static char *
dup_stored_path (void)
{
  g_autoptr (GPtrArray) names = rind_photo_list (g_get_user_cache_dir (), NULL, NULL);

  g_assert_cmpint (names->len, ==, 1);
  return g_build_filename (g_get_user_cache_dir (), names->pdata[0], NULL);
}

static void
test_thumbnails (void)
{
  g_autoptr (RindThumbnails) thumbnails = rind_thumbnails_new ();
  g_autofree char *path = rind_test_write_photo ("a.jpg", 1200, 900);

  assert_thumbnail (thumbnails, path, 128, 96);

  g_autofree char *stored = dup_stored_path ();
  RindFileStamp before = rind_file_stamp (stored);

  assert_thumbnail (thumbnails, path, 128, 96);

  RindFileStamp after = rind_file_stamp (stored);

  g_assert_true (rind_file_stamp_equal (&before, &after));
  g_assert_no_errno (truncate (stored, after.size - 100));
  assert_thumbnail (thumbnails, path, 128, 96);
  g_free (rind_test_write_photo ("a.jpg", 600, 1200));
  assert_thumbnail (thumbnails, path, 64, 128);
}

static void
test_no_thumbnail (void)
{
  g_autoptr (RindThumbnails) thumbnails = rind_thumbnails_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autofree char *good = rind_test_write_photo ("a.jpg", 128, 96), *bad = rind_test_write ("b.jpg", "");
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (load_thumbnail (thumbnails, good, cancellable, NULL));
  g_assert_null (load_thumbnail (thumbnails, bad, NULL, &error));
  rind_assert_mentions (error->message, "b.jpg");
  g_assert_false (g_file_test (g_get_user_cache_dir (), G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/photo-cache/reuse", test_reuse);
  g_test_add_func ("/photo-cache/overtaken-and-failed", test_overtaken_and_failed);
  g_test_add_func ("/thumbnails/stored", test_thumbnails);
  g_test_add_func ("/thumbnails/none", test_no_thumbnail);
  return g_test_run ();
}
