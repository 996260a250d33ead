/* Files are replaced whole or not at all, and only when they are as expected. */
#include <glib/gstdio.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "io/rind-files.h"
#include "tests/support/rind-test.h"

#define NOBODY 65534

static void
assert_holds (const char *path, const char *text)
{
  g_autoptr (GBytes) bytes = rind_file_read (path, 1000, NULL, NULL);

  g_assert_nonnull (bytes);
  g_assert_cmpstr (g_bytes_get_data (bytes, NULL), ==, text);
}

static void
assert_alone (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) directory = g_dir_open (folder, 0, NULL);

  g_assert_nonnull (g_dir_read_name (directory));
  g_assert_null (g_dir_read_name (directory));
}

static void
assert_unreadable (const char *path, int code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (rind_file_read (path, 4, NULL, &error));
  g_assert_error (error, G_IO_ERROR, code);
  rind_assert_mentions (error->message, path);
}

static void
test_refusals (void)
{
  g_autofree char *large = rind_test_write ("large", "12345");
  g_autofree char *pipe = rind_test_dup_scratch_path ("pipe"), *absent = rind_test_dup_scratch_path ("absent");

  g_assert_no_errno (mkfifo (pipe, 0600));
  assert_unreadable (large, G_IO_ERROR_MESSAGE_TOO_LARGE);
  assert_unreadable (pipe, G_IO_ERROR_NOT_REGULAR_FILE);
  assert_unreadable (absent, G_IO_ERROR_NOT_FOUND);
  g_assert_false (rind_file_replace (pipe, "", 0, NULL, NULL, NULL));
}

static void
test_links_and_permissions (void)
{
  g_autofree char *target = rind_test_write ("real/a", "old"), *link = rind_test_dup_scratch_path ("link");
  GStatBuf status;

  g_assert_no_errno (chmod (target, 0640));
  g_assert_no_errno (symlink ("real/a", link));
  g_assert_true (rind_file_replace (link, "new", 3, NULL, NULL, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_no_errno (g_stat (target, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0640);
  assert_holds (target, "new");
  assert_alone (target);
}

static void
test_only_if_unchanged (void)
{
  g_autofree char *path = rind_test_dup_scratch_path ("a");
  g_autoptr (GError) error = NULL;
  RindFileStamp first, second;

  g_assert_true (rind_file_replace (path, "1", 1, RIND_FILE_ABSENT, &first, NULL));
  g_assert_false (rind_file_replace (path, "x", 1, RIND_FILE_ABSENT, NULL, NULL));
  g_assert_true (rind_file_replace (path, "2", 1, &first, &second, NULL));
  g_assert_false (rind_file_replace (path, "x", 1, &first, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  assert_holds (path, "2");
  assert_alone (path);
}

static pid_t
start_child (gboolean (*body) (const char *path), const char *path)
{
  pid_t child = fork ();

  if (child == 0)
    _exit (!body (path));
  return child;
}

static void
assert_child_succeeds (pid_t child)
{
  int status;

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_cmpint (status, ==, 0);
}

static gboolean
append_fifty (const char *path)
{
  for (int n_done = 0; n_done < 50;)
    {
      RindFileStamp stamp;
      g_autoptr (GBytes) bytes = rind_file_read (path, 1000, &stamp, NULL);
      g_autofree char *longer = g_strconcat (g_bytes_get_data (bytes, NULL), "x", NULL);

      n_done += rind_file_replace (path, longer, strlen (longer), &stamp, NULL, NULL);
    }
  return TRUE;
}

static void
test_two_processes (void)
{
  g_autofree char *path = rind_test_write ("a", ""), *hundred = g_strnfill (100, 'x');
  pid_t child = start_child (append_fifty, path);

  append_fifty (path);
  assert_child_succeeds (child);
  assert_holds (path, hundred);
}

/* A limit on file size makes writes fail half way, as a full disk does. */
static gboolean
is_refused_when_full (const char *path)
{
  signal (SIGXFSZ, SIG_IGN);
  return setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 5, 5 }) == 0
         && !rind_file_replace (path, "1234567890", 10, NULL, NULL, NULL);
}

static gboolean
is_refused_when_read_only (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);

  if (chmod (path, 0444) != 0 || chmod (folder, 0777) != 0 || chdir (folder) != 0
      || (geteuid () == 0 && setuid (NOBODY) != 0))
    return FALSE;
  return !rind_file_replace ("a", "new", 3, NULL, NULL, NULL) && rind_file_replace ("b", "", 0, NULL, NULL, NULL)
         && unlink ("b") == 0;
}

static void
test_failure_keeps_file (gconstpointer fails)
{
  g_autofree char *path = rind_test_write ("a", "old");

  assert_child_succeeds (start_child (fails, path));
  assert_holds (path, "old");
  assert_alone (path);
}

static void
test_relative_path (void)
{
  g_autofree char *photo = rind_test_write ("photos/a.jpg", ""), *deep = rind_test_write ("far/down/x", "");
  g_autofree char *link = rind_test_dup_scratch_path ("link"), *below = g_build_filename (link, "new", NULL);

  g_assert_no_errno (symlink ("far/down", link));

  g_autofree char *way = rind_file_dup_relative_path (photo, below);

  g_assert_cmpstr (way, ==, "../../../photos/a.jpg");
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/files/refusals", test_refusals);
  g_test_add_func ("/files/links-and-permissions", test_links_and_permissions);
  g_test_add_func ("/files/only-if-unchanged", test_only_if_unchanged);
  g_test_add_func ("/files/two-processes", test_two_processes);
  g_test_add_data_func ("/files/full-disk", is_refused_when_full, test_failure_keeps_file);
  g_test_add_data_func ("/files/read-only", is_refused_when_read_only, test_failure_keeps_file);
  g_test_add_func ("/files/relative-path", test_relative_path);
  return g_test_run ();
}
