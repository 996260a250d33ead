/* Saving, and every way in which it can go wrong. */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <linux/capability.h>
#include <sched.h>
#include <sys/mount.h>
#include <sys/resource.h>
#include <sys/syscall.h>

#include "tests/app/document/rind-fixture.h"

#define wait_for_state(saver, state) wait_until (rind_saver_get_state (saver) == RIND_SAVE_STATE_##state)

static gboolean has_own_mounts;

typedef struct
{
  char *photo, *folder, *labels;
  RindSaver *saver;
  RindDocument *document;
} Fixture;

static void
reopen (Fixture *f)
{
  g_clear_object (&f->saver);
  f->saver = load_saver (f->photo);
  f->document = rind_saver_get_document (f->saver);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->photo = make_photo ("photos/a.jpg");
  f->folder = g_path_get_dirname (f->photo);
  f->labels = dup_label_path (f->photo);
  reopen (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_clear_object (&f->saver);
  g_free (f->photo);
  g_free (f->folder);
  g_free (f->labels);
}

static void
draw_and_save (Fixture *f, int number)
{
  draw (f->document, number);
  g_assert_true (rind_saver_flush (f->saver, NULL));
}

static void
test_saves_by_itself (Fixture *f, gconstpointer data)
{
  g_autoptr (RindProposals) proposals = new_proposals ("model", (double[]){ 0.9, 0.2, 0 });

  rind_document_offer_proposals (f->document, proposals);
  rind_document_set_threshold (f->document, 0.1);
  g_assert_true (rind_saver_flush (f->saver, NULL));
  g_assert_cmpuint (count_files (f->folder), ==, 1);

  draw (f->document, 5);
  g_assert_cmpint (rind_saver_get_state (f->saver), ==, RIND_SAVE_STATE_SAVING);
  wait_for_state (f->saver, SAVED);
  assert_file_holds (f->photo, "0p 1p 5d");
  g_assert_cmpuint (count_files (f->folder), ==, 2);
}

static void
test_shared_stem (Fixture *f, gconstpointer data)
{
  g_autofree char *twin_path = make_photo ("photos/a.png");
  g_autoptr (RindSaver) twin = load_saver (twin_path);

  reopen (f);
  draw (rind_saver_get_document (twin), 2);
  g_assert_true (rind_saver_flush (twin, NULL));
  draw_and_save (f, 1);
  assert_file_holds (f->photo, "1d");
  assert_file_holds (twin_path, "2d");
}

static void
test_follows_the_file (Fixture *f, gconstpointer data)
{
  draw_and_save (f, 1);
  draw_in_file (f->photo, 2);

  g_autofree char *theirs = dup_text (f->labels);

  rind_saver_look (f->saver);
  wait_until (rind_document_get_annotation (f->document)->shapes->len == 2);
  reopen (f);
  assert_shows (f->document, "1d 2d");

  g_autofree char *now = dup_text (f->labels);

  g_assert_cmpstr (now, ==, theirs);
  g_assert_no_errno (g_unlink (f->labels));
  reopen (f);
  assert_shows (f->document, "");
  rind_document_undo (f->document);
  wait_for_state (f->saver, SAVED);
  assert_file_holds (f->photo, "1d");
}

static void
test_change_waits_for_gesture (Fixture *f, gconstpointer data)
{
  rind_document_preview (f->document, rind_document_get_annotation (f->document));
  draw_in_file (f->photo, 2);
  rind_saver_look (f->saver);
  g_assert_true (rind_saver_flush (f->saver, NULL));
  g_assert_true (rind_document_is_previewing (f->document));
  rind_document_cancel_preview (f->document);
  wait_until (rind_document_get_annotation (f->document)->shapes->len == 1);
}

static void
test_touched_file_is_no_conflict (Fixture *f, gconstpointer data)
{
  draw_and_save (f, 1);

  g_autofree char *text = dup_text (f->labels);

  g_assert_true (g_file_set_contents (f->labels, text, -1, NULL));
  draw_and_save (f, 2);
  assert_file_holds (f->photo, "1d 2d");
}

typedef struct
{
  RindRemedy remedy;
  gboolean restarts;
  const char *result, *after_undo;
} Conflict;

/* Two windows start from fruit 1. The other draws 2, and this one 3. */
static void
test_conflict (Fixture *f, gconstpointer data)
{
  const Conflict *conflict = data;

  draw_and_save (f, 1);

  g_autoptr (RindSaver) other = load_saver (f->photo);

  draw (rind_saver_get_document (other), 2);
  g_assert_true (rind_saver_flush (other, NULL));
  draw_and_save (f, 3);
  if (conflict->restarts)
    reopen (f);
  wait_for_state (f->saver, CONFLICT);
  rind_assert_mentions (rind_saver_get_message (f->saver), "a.json");
  assert_shows (f->document, "1d 3d");
  assert_file_holds (f->photo, "1d 2d");

  rind_saver_resolve (f->saver, conflict->remedy);
  wait_for_state (f->saver, SAVED);
  assert_file_holds (f->photo, conflict->result);
  reopen (f);
  g_assert_cmpint (rind_saver_get_state (f->saver), ==, RIND_SAVE_STATE_SAVED);
  assert_shows (f->document, conflict->result);
  rind_document_undo (f->document);
  assert_shows (f->document, conflict->after_undo);
}

static void
test_unreadable_file (Fixture *f, gconstpointer text)
{
  g_autofree char *aside = g_strconcat (f->labels, ".unreadable-1", NULL);

  g_assert_true (g_file_set_contents (f->labels, text, -1, NULL));
  reopen (f);
  g_assert_cmpint (rind_saver_get_state (f->saver), ==, RIND_SAVE_STATE_UNREADABLE);
  rind_assert_mentions (rind_saver_get_message (f->saver), "a.json");
  draw_and_save (f, 1);
  reopen (f);
  wait_for_state (f->saver, UNREADABLE);

  g_autofree char *left = dup_text (f->labels);

  g_assert_cmpstr (left, ==, text);
  rind_saver_resolve (f->saver, RIND_REMEDY_KEEP_MINE);
  wait_for_state (f->saver, SAVED);
  assert_file_holds (f->photo, "1d");

  g_autofree char *kept = dup_text (aside);

  g_assert_cmpstr (kept, ==, text);
}

/* Fruit 1 is saved, and 2 cannot be. It must outlive a restart, and be in a copy that LabelMe opens. */
static void
fail_to_save (Fixture *f, const char *cause)
{
  draw_and_save (f, 2);
  reopen (f);
  wait_for_state (f->saver, FAILED);
  assert_shows (f->document, "1d 2d");

  const char *message = rind_saver_get_message (f->saver);
  const char *copy = strstr (message, g_get_user_state_dir ());
  g_autofree char *copy_path = g_strndup (copy, strstr (copy, "”") - copy);
  g_autoptr (RindSummary) summary = rind_labelme_read_summary (copy_path, NULL);

  g_test_message ("%s", message);
  rind_assert_mentions (message, "a.json");
  rind_assert_mentions (message, cause);
  g_assert_cmpuint (summary->n_fruit, ==, 2);
}

static void
save_at_last (Fixture *f)
{
  g_autofree char *unsaved = g_build_filename (g_get_user_state_dir (), "rind", "unsaved", NULL);

  wait_for_state (f->saver, SAVED);
  assert_file_holds (f->photo, "1d 2d");
  g_assert_cmpuint (count_files (f->folder), ==, 2);
  g_assert_cmpuint (count_files (unsaved), ==, 0);
}

static void
test_read_only_folder (Fixture *f, gconstpointer data)
{
  draw_and_save (f, 1);
  g_assert_no_errno (g_chmod (f->folder, 0555));
  fail_to_save (f, g_strerror (EACCES));
  g_assert_no_errno (g_chmod (f->folder, 0755));
  rind_saver_resolve (f->saver, RIND_REMEDY_RETRY);
  save_at_last (f);
}

static void
test_vanished_folder (Fixture *f, gconstpointer data)
{
  g_autofree char *away = g_strconcat (f->folder, "-away", NULL);

  draw_and_save (f, 1);
  g_assert_no_errno (g_rename (f->folder, away));
  rind_saver_look (f->saver);
  g_assert_true (rind_saver_flush (f->saver, NULL));
  draw_and_save (f, 2);
  assert_shows (f->document, "1d 2d");
  rind_assert_mentions (rind_saver_get_message (f->saver), "is gone");
  g_assert_false (g_file_test (f->folder, G_FILE_TEST_EXISTS));
  g_assert_no_errno (g_rename (away, f->folder));
  save_at_last (f);
}

static void
test_full_disk (Fixture *f, gconstpointer data)
{
  g_autofree char *filler = g_build_filename (f->folder, "filler", NULL);
  char block[4096] = { 0 };
  int descriptor;

  if (!has_own_mounts || mount ("tmpfs", f->folder, "tmpfs", 0, "size=256k") != 0)
    {
      g_test_skip ("this process may not mount a small disk");
      return;
    }
  g_free (make_photo ("photos/a.jpg"));
  draw_and_save (f, 1);
  g_assert_no_errno (descriptor = g_open (filler, O_WRONLY | O_CREAT, 0600));
  while (write (descriptor, block, sizeof block) > 0)
    continue;
  g_close (descriptor, NULL);
  fail_to_save (f, g_strerror (ENOSPC));
  assert_file_holds (f->photo, "1d");
  g_assert_no_errno (g_unlink (filler));
  save_at_last (f);
  g_assert_no_errno (umount (f->folder));
}

/* Writes fail halfway, in the state folder too. */
static void
test_no_room_anywhere (Fixture *f, gconstpointer data)
{
  g_autoptr (GError) error = NULL;
  struct rlimit usual;
  gboolean is_kept;

  draw_and_save (f, 1);
  draw (f->document, 2);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &usual));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 1000, usual.rlim_max }));
  is_kept = rind_saver_flush (f->saver, &error);
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &usual));
  g_assert_false (is_kept);
  rind_assert_mentions (error->message, "only in this window");
  assert_file_holds (f->photo, "1d");
  save_at_last (f);
}

/* Root is to be bound by permissions like anyone else. */
static void
drop_root_override (void)
{
  struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
  struct __user_cap_data_struct capabilities[2];

  g_assert_no_errno (syscall (SYS_capget, &header, capabilities));
  capabilities[0].effective &= ~(1U << CAP_DAC_OVERRIDE);
  g_assert_no_errno (syscall (SYS_capset, &header, capabilities));
}

static void
add (const char *name, void (*test) (Fixture *, gconstpointer), gconstpointer data)
{
  g_autofree char *path = g_strconcat ("/saver/", name, NULL);

  g_test_add (path, Fixture, data, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  has_own_mounts = unshare (CLONE_NEWNS) == 0 && mount ("none", "/", NULL, MS_REC | MS_PRIVATE, NULL) == 0;
  drop_root_override ();
  signal (SIGXFSZ, SIG_IGN);
  rind_test_init (&argc, &argv);
  add ("saves-by-itself", test_saves_by_itself, NULL);
  add ("shared-stem", test_shared_stem, NULL);
  add ("follows-the-file", test_follows_the_file, NULL);
  add ("change-waits-for-gesture", test_change_waits_for_gesture, NULL);
  add ("touched-file-is-no-conflict", test_touched_file_is_no_conflict, NULL);
  add ("conflict/mine", test_conflict, &(Conflict){ RIND_REMEDY_KEEP_MINE, FALSE, "1d 3d", "1d 2d" });
  add ("conflict/theirs", test_conflict, &(Conflict){ RIND_REMEDY_TAKE_THEIRS, FALSE, "1d 2d", "1d 3d" });
  add ("conflict/both", test_conflict, &(Conflict){ RIND_REMEDY_KEEP_BOTH, FALSE, "1d 2d 3d", "1d 2d" });
  add ("conflict/both-after-restart", test_conflict, &(Conflict){ RIND_REMEDY_KEEP_BOTH, TRUE, "1d 2d 3d", "1d 2d" });
  add ("unreadable/cut-short", test_unreadable_file, "{\"shapes\": [{\"label\": \"app");
  add ("unreadable/empty", test_unreadable_file, "");
  add ("unreadable/foreign", test_unreadable_file, "{\"exposure\": 12}");
  add ("read-only-folder", test_read_only_folder, NULL);
  add ("vanished-folder", test_vanished_folder, NULL);
  add ("full-disk", test_full_disk, NULL);
  add ("no-room-anywhere", test_no_room_anywhere, NULL);
  return g_test_run ();
}
