/* Finds the photos in a folder tree. */
#include "io/photos/rind-photo.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/rind-names.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DIR, closedir)

gboolean
rind_photo_has_extension (const char *name)
{
  static const char *const extensions[] = {
    ".jpg", ".jpeg", ".png", ".tif", ".tiff", ".bmp", ".webp", ".jpe", ".jfif"
  };
  const char *extension = rind_name_get_extension (name);

  for (gsize i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (g_ascii_strcasecmp (extension, extensions[i]) == 0)
      return TRUE;
  return FALSE;
}

struct _RindWalk
{
  char *root, *real_root;
  gboolean (*accepts) (const char *name);
  GQueue pending;   /* sub-folders, the next first */
  GHashTable *seen; /* real paths of linked folders, as links can lead in circles */
};

RindWalk *
rind_walk_new (const char *folder, gboolean (*accepts) (const char *name))
{
  RindWalk *self = g_new (RindWalk, 1);

  *self = (RindWalk){ g_strdup (folder), NULL, accepts, G_QUEUE_INIT,
                      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  g_queue_push_head (&self->pending, g_strdup (""));
  return self;
}

void
rind_walk_free (RindWalk *self)
{
  g_queue_clear_full (&self->pending, g_free);
  g_hash_table_unref (self->seen);
  g_free (self->real_root);
  g_free (self->root);
  g_free (self);
}

const char *
rind_walk_peek (const RindWalk *self)
{
  return self->pending.head != NULL ? self->pending.head->data : NULL;
}

/* With links resolved, and ending in a slash. NULL if there is no such folder. */
static char *
dup_real_folder (const char *root, const char *subfolder)
{
  g_autofree char *path = g_build_filename (root, subfolder, NULL);
  g_autofree char *real = realpath (path, NULL);

  return real != NULL ? g_build_filename (real, "/", NULL) : NULL;
}

/* A link is followed only to a folder that is not listed otherwise, and not to one above, which would bring in
 * everything beside the root. */
static gboolean
should_enter (RindWalk *self, const char *subfolder)
{
  g_autofree char *real = dup_real_folder (self->root, subfolder);

  if (real == NULL || g_str_has_prefix (self->real_root, real))
    return FALSE;
  if (g_str_has_prefix (real, self->real_root))
    {
      const char *below = real + strlen (self->real_root);

      if (strstr (below - 1, "/.") == NULL)
        return g_str_equal (below, subfolder);
    }
  return g_hash_table_add (self->seen, g_steal_pointer (&real));
}

/* Most file systems say what an entry is, which saves a call for each. A broken link counts as a file, so that
 * whoever opens it is told. */
static mode_t
find_kind (DIR *directory, const struct dirent *entry)
{
  struct stat status;

  if (entry->d_type != DT_LNK && entry->d_type != DT_UNKNOWN)
    return DTTOIF (entry->d_type);
  return fstatat (dirfd (directory), entry->d_name, &status, 0) == 0 ? status.st_mode & S_IFMT : S_IFREG;
}

static void
read_folder (RindWalk *self, DIR *directory, const char *prefix, GPtrArray *names)
{
  g_autoptr (GPtrArray) subfolders = g_ptr_array_new_with_free_func (g_free);
  guint first = names->len;
  GList *later = self->pending.head;

  for (const struct dirent *entry; (entry = readdir (directory)) != NULL;)
    {
      mode_t kind = entry->d_name[0] != '.' ? find_kind (directory, entry) : 0;

      if (kind == S_IFDIR)
        g_ptr_array_add (subfolders, g_strconcat (prefix, entry->d_name, "/", NULL));
      else if (kind == S_IFREG && self->accepts (entry->d_name))
        g_ptr_array_add (names, g_strconcat (prefix, entry->d_name, NULL));
    }

  rind_names_sort (names, first);
  rind_names_sort (subfolders, 0);
  for (guint i = 0; i < subfolders->len; i++)
    if (should_enter (self, subfolders->pdata[i]))
      g_queue_insert_before (&self->pending, later, g_steal_pointer (&subfolders->pdata[i]));
}

gboolean
rind_walk_step (RindWalk *self, GPtrArray *names, GError **error)
{
  g_autofree char *prefix = g_queue_pop_head (&self->pending);
  g_autofree char *path = g_build_filename (self->root, prefix, NULL);
  g_autoptr (DIR) directory = opendir (path);

  if (*prefix == '\0' && (directory == NULL || (self->real_root = dup_real_folder (self->root, "")) == NULL))
    {
      int code = errno;
      g_autofree char *name = g_filename_display_name (self->root);

      g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code), "%s: %s", name, g_strerror (code));
      return FALSE;
    }

  /* A sub-folder that cannot be read, such as lost+found, is passed over. */
  if (directory != NULL && (*prefix == '\0' || faccessat (dirfd (directory), RIND_SKIP_MARK, F_OK, 0) != 0))
    read_folder (self, directory, prefix, names);
  return TRUE;
}

GPtrArray *
rind_photo_list_matching (const char *folder, gboolean (*accepts) (const char *name), GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (RindWalk) walk = rind_walk_new (folder, accepts);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  while (rind_walk_peek (walk) != NULL)
    if (g_cancellable_set_error_if_cancelled (cancellable, error) || !rind_walk_step (walk, names, error))
      return NULL;
  return g_steal_pointer (&names);
}

GPtrArray *
rind_photo_list (const char *folder, GCancellable *cancellable, GError **error)
{
  return rind_photo_list_matching (folder, rind_photo_has_extension, cancellable, error);
}
