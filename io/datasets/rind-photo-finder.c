/* Looks in the likely places first, and lists the folders only when that fails. */
#include "io/datasets/rind-photo-finder.h"

#include <glib/gi18n.h>

#include "io/photos/rind-photo.h"
#include "io/rind-names.h"

struct _RindPhotoFinder
{
  GPtrArray *folders, *searched_folders;
  GHashTable *index; /* a base name and a stem, both in lower case, to an array of paths; made once */
};

RindPhotoFinder *
rind_photo_finder_new (void)
{
  RindPhotoFinder *self = g_new0 (RindPhotoFinder, 1);

  self->folders = g_ptr_array_new_with_free_func (g_free);
  self->searched_folders = g_ptr_array_new ();
  return self;
}

void
rind_photo_finder_free (RindPhotoFinder *self)
{
  g_ptr_array_unref (self->folders);
  g_ptr_array_unref (self->searched_folders);
  g_clear_pointer (&self->index, g_hash_table_unref);
  g_free (self);
}

void
rind_photo_finder_add_folder (RindPhotoFinder *self, const char *folder, gboolean holds_only_photos)
{
  if (!g_file_test (folder, G_FILE_TEST_IS_DIR))
    return;

  char *absolute = g_canonicalize_filename (folder, NULL);

  g_ptr_array_add (self->folders, absolute);
  if (holds_only_photos)
    g_ptr_array_add (self->searched_folders, absolute);
}

static char *
find_directly (RindPhotoFinder *self, const char *name)
{
  for (guint i = 0; i < self->folders->len; i++)
    {
      g_autofree char *path = g_canonicalize_filename (name, self->folders->pdata[i]);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        return g_steal_pointer (&path);
    }
  return NULL;
}

/* With its extension as it is, or else in the other case. */
static char *
find_in_either_case (RindPhotoFinder *self, const char *name)
{
  const char *extension = rind_name_get_extension (name);
  g_autofree char *other_case =
      strpbrk (extension, G_CSET_A_2_Z) != NULL ? g_ascii_strdown (extension, -1) : g_ascii_strup (extension, -1);
  g_autofree char *other_name = rind_name_with_extension (name, other_case);
  char *path = find_directly (self, name);

  return path != NULL || *extension == '\0' ? path : find_directly (self, other_name);
}

static void
add_to_index (GHashTable *index, const char *key, const char *path)
{
  g_autofree char *lower = g_ascii_strdown (key, -1);
  GPtrArray *paths = g_hash_table_lookup (index, lower);

  if (paths == NULL)
    g_hash_table_insert (index, g_steal_pointer (&lower), paths = g_ptr_array_new_with_free_func (g_free));
  g_ptr_array_add (paths, g_strdup (path));
}

static GHashTable *
make_index (const GPtrArray *folders)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < folders->len; i++)
    {
      g_autoptr (GPtrArray) names = rind_photo_list (folders->pdata[i], NULL, NULL);

      for (guint j = 0; names != NULL && j < names->len; j++)
        {
          g_autofree char *path = g_build_filename (folders->pdata[i], names->pdata[j], NULL);
          g_autofree char *stem = rind_name_with_extension (rind_name_get_base (path), "");

          add_to_index (index, rind_name_get_base (path), path);
          add_to_index (index, stem, path);
        }
    }
  return index;
}

/* How many of the folders at the end of the two paths are the same. */
static int
count_shared_folders (const char *a, const char *b)
{
  g_auto (GStrv) a_parts = g_strsplit (a, "/", -1);
  g_auto (GStrv) b_parts = g_strsplit (b, "/", -1);
  int n_shared = 0;

  for (int i = g_strv_length (a_parts) - 2, j = g_strv_length (b_parts) - 2;
       i >= 0 && j >= 0 && g_ascii_strcasecmp (a_parts[i], b_parts[j]) == 0; i--, j--)
    n_shared++;
  return n_shared;
}

static char *
search (RindPhotoFinder *self, const char *name, GError **error)
{
  if (g_once_init_enter (&self->index))
    g_once_init_leave (&self->index, make_index (self->searched_folders));

  g_autofree char *key = g_ascii_strdown (rind_name_get_base (name), -1);
  const GPtrArray *paths = g_hash_table_lookup (self->index, key);
  const char *best = NULL, *rival = NULL;
  int best_likeness = -1;

  for (guint i = 0; paths != NULL && i < paths->len; i++)
    {
      int likeness = count_shared_folders (name, paths->pdata[i]);

      if (likeness > best_likeness)
        {
          best = paths->pdata[i];
          best_likeness = likeness;
          rival = NULL;
        }
      else if (likeness == best_likeness && g_strcmp0 (best, paths->pdata[i]) != 0)
        rival = paths->pdata[i];
    }

  if (best == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _("the photo “%s” was not found"), name);
  else if (rival != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _("the photo “%s” could be “%s” or “%s”"), name, best, rival);
  return rival == NULL ? g_strdup (best) : NULL;
}

char *
rind_photo_finder_find (RindPhotoFinder *self, const char *name, GError **error)
{
  char *path = find_in_either_case (self, name);

  if (path == NULL && strchr (name, '/') != NULL)
    path = find_in_either_case (self, rind_name_get_base (name));
  return path != NULL ? path : search (self, name, error);
}

gboolean
rind_annotation_measure_photo (RindAnnotation *annotation, GError **error)
{
  RindPhotoInfo info;

  if (!rind_photo_verify (annotation->photo_path, &info, error))
    return FALSE;
  if ((annotation->width > 0 && annotation->width != info.width)
      || (annotation->height > 0 && annotation->height != info.height))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                   _("the labels are for a size of %d×%d, but the photo “%s” is %d×%d when upright"),
                      annotation->width, annotation->height, annotation->photo_path, info.width, info.height);
      return FALSE;
    }
  annotation->width = info.width;
  annotation->height = info.height;
  return TRUE;
}

char *
rind_annotations_dup_photo_folder (const GPtrArray *annotations)
{
  char *folder = NULL;

  for (guint i = 0; i < annotations->len; i++)
    {
      const char *path = ((const RindAnnotation *) annotations->pdata[i])->photo_path;

      if (path == NULL)
        continue;
      if (folder == NULL)
        folder = g_path_get_dirname (path);
      while (rind_name_get_below (path, folder) == NULL)
        {
          g_autofree char *child = folder;

          folder = g_path_get_dirname (child);
        }
    }
  return folder;
}

void
rind_annotations_name_by_photos (GPtrArray *annotations)
{
  g_autofree char *folder = rind_annotations_dup_photo_folder (annotations);

  for (guint i = 0; i < annotations->len; i++)
    {
      RindAnnotation *annotation = annotations->pdata[i];

      if (annotation->photo_path == NULL)
        continue;
      rind_annotation_rename (annotation, rind_name_get_below (annotation->photo_path, folder));
    }
}
