/* Which photos a folder has, and in what order. */
#include "io/photos/rind-photo.h"
#include "io/rind-names.h"
#include "tests/support/rind-test.h"

static void
assert_listed (const char *const *expected)
{
  g_autofree char *folder = rind_test_dup_scratch_path ("photos");
  g_autoptr (GPtrArray) names = rind_photo_list (folder, NULL, NULL);

  g_ptr_array_add (names, NULL);
  g_assert_cmpstrv ((const char *const *) names->pdata, expected);
}

static void
touch (const char *const *names)
{
  for (; *names != NULL; names++)
    {
      g_autofree char *name = g_build_filename ("photos", *names, NULL);

      g_free (rind_test_write (name, ""));
    }
}

static void
test_order (void)
{
  const char *const photos[] = {
    "2.png",
    "10.JPG",
    "99999999999999999999998.jpg",
    "99999999999999999999999.jpg",
    "A.jpg",
    "a.jpg",
    "a (1).jpg",
    "a01.jpg",
    "a1.jpg",
    "a2.tiff",
    "B.webp",
    "caf\xe9.jpg",
    "z.bmp",
    "row 2/1.jpg",
    "row 2/tree/1.jpg",
    "row 10/1.jpg",
    "tree.jpg/1.jpg",
    NULL,
  };

  touch (photos);
  touch ((const char *const[]){ "a.json", "jpg", "._a.jpg", ".trash/a.jpg", NULL });
  assert_listed (photos);
}

static void
link_to (const char *target, const char *name)
{
  g_autofree char *path = rind_test_dup_scratch_path (name);

  g_assert_no_errno (symlink (target, path));
}

static void
test_links (void)
{
  touch ((const char *const[]){ "sub/a.jpg", "../elsewhere/b.jpg", "../beside.jpg", NULL });
  link_to (".", "photos/self");
  link_to ("..", "photos/above");
  link_to ("..", "photos/sub/loop");
  link_to ("sub", "photos/alias");
  link_to ("../elsewhere", "photos/linked");
  link_to (".", "elsewhere/loop");
  link_to ("sub/a.jpg", "photos/copy.jpg");
  link_to ("nowhere", "photos/broken.jpg");
  assert_listed ((const char *const[]){ "broken.jpg", "copy.jpg", "linked/b.jpg", "sub/a.jpg", NULL });
}

static void
test_no_folder (void)
{
  g_autofree char *folder = rind_test_dup_scratch_path ("missing");
  g_autoptr (GError) error = NULL;

  g_assert_null (rind_photo_list (folder, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  rind_assert_mentions (error->message, folder);
}

/* Sorting and searching need a total order. */
static void
test_order_is_total (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  static const char alphabet[] = "0012aAb./ \xe9";

  for (int trial = 0; trial < 300000; trial++)
    {
      char names[3][8] = { 0 };

      for (int i = 0; i < 3; i++)
        for (int at = 0, length = g_rand_int_range (random, 1, 7); at < length; at++)
          names[i][at] = i > 0 && g_rand_boolean (random) ? names[0][at]
                                                          : alphabet[g_rand_int_range (random, 0, sizeof alphabet - 1)];

      int first = rind_name_compare (names[0], names[1]), second = rind_name_compare (names[1], names[2]);

      g_assert_cmpint (first == 0, ==, g_str_equal (names[0], names[1]));
      g_assert_cmpint (first<0, ==, rind_name_compare (names[1], names[0])> 0);
      if (first < 0 && second < 0 && rind_name_compare (names[0], names[2]) >= 0)
        g_error ("%s < %s < %s, but not the first before the last", names[0], names[1], names[2]);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/photo-list/order", test_order);
  g_test_add_func ("/photo-list/links", test_links);
  g_test_add_func ("/photo-list/no-folder", test_no_folder);
  g_test_add_func ("/photo-list/order-is-total", test_order_is_total);
  return g_test_run ();
}
