/* A journal file is a signature with the version, a digest, and then a GVariant of BODY_TYPE. */
#include "app/document/rind-journal.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <xxhash.h>

#include "app/document/rind-packing.h"
#include "app/rind-quota.h"
#include "io/rind-files.h"

#define SIGNATURE "Rind journal 1\n"
#define SUFFIX ".journal"
#define MAX_FILE_SIZE ((gsize) 2 << 30)

/* The photo's path, the LabelMe file's digest before and after the save, and the history. */
#define BODY_TYPE "(aytt" RIND_PACKED_HISTORY_TYPE ")"

typedef struct
{
  char signature[16];
  guint64 digest; /* of the body */
} Header;

struct _RindJournal
{
  RindAnnotation *photo;
  char *key; /* starts the names of the photo's journals */
  char *history_path;
  char *unsaved_path;
  char *copy_path;
  gsize n_unsaved_bytes; /* 0 unless the last write succeeded */
};

static RindQuota quota = { .max_bytes = RIND_JOURNALS_MAX_BYTES };

static char *
dup_folder (const char *name)
{
  return g_build_filename (g_get_user_state_dir (), "rind", name, NULL);
}

static char *
dup_copy_path (const char *unsaved_path)
{
  return g_strdup_printf ("%.*s.json", (int) (strlen (unsaved_path) - strlen (SUFFIX)), unsaved_path);
}

RindJournal *
rind_journal_new (const RindAnnotation *photo, const char *label_folder)
{
  g_autofree char *identity = g_strdup_printf ("%d %d %s\n%s", photo->width, photo->height, photo->photo_path,
                                               label_folder != NULL ? label_folder : "");
  g_autofree char *history = dup_folder ("history");
  g_autofree char *unsaved = dup_folder ("unsaved");
  RindJournal *self = g_new0 (RindJournal, 1);

  self->photo = rind_annotation_ref (photo);
  self->key = g_compute_checksum_for_string (G_CHECKSUM_MD5, identity, -1);
  self->history_path = g_strdup_printf ("%s/%s" SUFFIX, history, self->key);
  self->unsaved_path = g_strdup_printf ("%s/%s-%" G_GINT64_FORMAT "-%x" SUFFIX, unsaved, self->key, g_get_real_time (),
                                        (guint) getpid ());
  self->copy_path = dup_copy_path (self->unsaved_path);
  return self;
}

void
rind_journal_free (RindJournal *self)
{
  rind_annotation_unref (self->photo);
  g_free (self->key);
  g_free (self->history_path);
  g_free (self->unsaved_path);
  g_free (self->copy_path);
  g_free (self);
}

guint64
rind_journal_digest (GBytes *content)
{
  return XXH3_64bits (g_bytes_get_data (content, NULL), g_bytes_get_size (content));
}

static Header
make_header (GBytes *body)
{
  return (Header){ SIGNATURE, rind_journal_digest (body) };
}

static GVariant *
read_body (const char *path)
{
  g_autoptr (GBytes) content = rind_file_read (path, MAX_FILE_SIZE, NULL, NULL);

  if (content == NULL || g_bytes_get_size (content) < sizeof (Header))
    return NULL;

  g_autoptr (GBytes) body =
      g_bytes_new_from_bytes (content, sizeof (Header), g_bytes_get_size (content) - sizeof (Header));
  Header header = make_header (body);

  if (memcmp (&header, g_bytes_get_data (content, NULL), sizeof header) != 0)
    return NULL;
  return g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (BODY_TYPE), body, FALSE));
}

static GPtrArray *
list_unsaved_journals (const char *prefix)
{
  g_autofree char *folder = dup_folder ("unsaved");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);
  const char *name;

  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_str_has_prefix (name, prefix) && g_str_has_suffix (name, SUFFIX))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  return paths;
}

/* A process that writes journals locks the byte of this file at its id. The system lifts the lock when the process
 * ends, however that happens, and hides it from the process itself. So the file is never closed. */
static int
get_roll (void)
{
  static GMutex mutex;
  static int descriptor = -1;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&mutex);
  g_autofree char *path = dup_folder ("running");

  if (descriptor < 0)
    descriptor = g_open (path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
  return descriptor;
}

static struct flock
make_lock (pid_t process)
{
  return (struct flock){ .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = process, .l_len = 1 };
}

static void
sign_roll (void)
{
  struct flock lock = make_lock (getpid ());

  fcntl (get_roll (), F_SETLK, &lock);
}

/* A journal's name ends in the id of the process that wrote it. */
static gboolean
is_of_other_window (const char *path)
{
  struct flock lock = make_lock (g_ascii_strtoull (strrchr (path, '-') + 1, NULL, 16));

  return fcntl (get_roll (), F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static GVariant *
take_over_unsaved (RindJournal *self)
{
  g_autofree char *prefix = g_strconcat (self->key, "-", NULL);
  g_autoptr (GPtrArray) paths = list_unsaved_journals (prefix);

  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GVariant) body = is_of_other_window (paths->pdata[i]) ? NULL : read_body (paths->pdata[i]);
      g_autofree char *copy_path = dup_copy_path (paths->pdata[i]);

      if (body == NULL || g_rename (paths->pdata[i], self->unsaved_path) != 0)
        continue;
      g_rename (copy_path, self->copy_path);
      sign_roll ();
      return g_steal_pointer (&body);
    }
  return NULL;
}

RindHistory *
rind_journal_read (RindJournal *self, guint64 *digest, gboolean *is_unsaved)
{
  g_autoptr (GVariant) body = take_over_unsaved (self);
  g_autoptr (GVariant) packed = NULL;
  guint64 before, after;
  RindHistory *history;
  gboolean was_saved = body == NULL;

  if (was_saved && (body = read_body (self->history_path)) == NULL)
    return NULL;
  g_variant_get (body, "(^&aytt@" RIND_PACKED_HISTORY_TYPE ")", NULL, &before, &after, &packed);
  if ((history = rind_history_unpack (packed, self->photo)) == NULL)
    return NULL;
  *digest = was_saved ? after : before;
  *is_unsaved = !was_saved;
  return history;
}

gboolean
rind_journal_write_unsaved (RindJournal *self, const RindHistory *history, guint64 digest, guint64 next_digest,
                            GError **error)
{
  g_autoptr (GVariant) packed =
      g_variant_ref_sink (g_variant_new ("(^aytt@" RIND_PACKED_HISTORY_TYPE ")", self->photo->photo_path, digest,
                                         next_digest, rind_history_pack (history)));
  g_autoptr (GBytes) body = g_variant_get_data_as_bytes (packed);
  g_autoptr (RindDraft) draft = NULL;
  Header header = make_header (body);

  self->n_unsaved_bytes = 0;
  if (!rind_file_make_parents (self->unsaved_path, error))
    return FALSE;
  sign_roll ();
  if ((draft = rind_draft_new (self->unsaved_path, error)) == NULL
      || !rind_draft_write (draft, &header, sizeof header, error)
      || !rind_draft_write (draft, g_bytes_get_data (body, NULL), g_bytes_get_size (body), error)
      || !rind_draft_commit (draft, NULL, NULL, error))
    return FALSE;
  self->n_unsaved_bytes = g_bytes_get_size (body);
  return TRUE;
}

void
rind_journal_mark_saved (RindJournal *self)
{
  g_autofree char *folder = g_path_get_dirname (self->history_path);

  g_unlink (self->copy_path);
  if (self->n_unsaved_bytes > 0 && rind_file_make_parents (self->history_path, NULL)
      && g_rename (self->unsaved_path, self->history_path) == 0)
    rind_quota_spend (&quota, folder, self->n_unsaved_bytes);
  else
    g_unlink (self->unsaved_path); /* one that is out of date would come back as a conflict */
}

const char *
rind_journal_keep_copy (RindJournal *self, GBytes *text)
{
  if (!rind_file_replace (self->copy_path, g_bytes_get_data (text, NULL), g_bytes_get_size (text), NULL, NULL, NULL))
    return NULL;
  return self->copy_path;
}

GPtrArray *
rind_journal_list_unsaved (void)
{
  g_autoptr (GPtrArray) journals = list_unsaved_journals ("");
  GPtrArray *photos = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < journals->len; i++)
    {
      g_autoptr (GVariant) body = read_body (journals->pdata[i]);
      char *photo_path;

      if (body == NULL)
        continue;
      g_variant_get_child (body, 0, "^ay", &photo_path);
      g_ptr_array_add (photos, photo_path);
    }
  return photos;
}
