/* Pairing photos with their LabelMe files, by name and whatever the case of the extensions. */
#include "io/labelme/rind-labelme-paths.h"

#include "io/json/rind-json-reader.h"
#include "io/photos/rind-photo.h"
#include "io/rind-names.h"

struct _RindLabelmeIndex
{
  GMutex mutex;
  GHashTable *folders; /* a folder's path to its listing: a stem in lower case to the names that have it */
};

RindLabelmeIndex *
rind_labelme_index_new (void)
{
  RindLabelmeIndex *self = g_new0 (RindLabelmeIndex, 1);

  g_mutex_init (&self->mutex);
  self->folders = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_hash_table_unref);
  return self;
}

void
rind_labelme_index_free (RindLabelmeIndex *self)
{
  g_hash_table_unref (self->folders);
  g_mutex_clear (&self->mutex);
  g_free (self);
}

gboolean
rind_labelme_has_extension (const char *name)
{
  return rind_name_has_extension (name, ".json");
}

static char *
dup_stem (const char *path)
{
  return rind_name_with_extension (rind_name_get_base (path), "");
}

/* Only the names that start with PREFIX, in any case. */
static GHashTable *
list_folder (const char *folder, const char *prefix)
{
  GHashTable *listing = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GDir) directory = g_dir_open (folder, 0, NULL);
  gsize length = strlen (prefix);

  for (const char *name; directory != NULL && (name = g_dir_read_name (directory)) != NULL;)
    if (g_ascii_strncasecmp (name, prefix, length) == 0)
      {
        g_autofree char *stem = g_ascii_strdown (name, rind_name_get_extension (name) - name);
        GPtrArray *names = g_hash_table_lookup (listing, stem);

        if (names == NULL)
          g_hash_table_insert (listing, g_steal_pointer (&stem), names = g_ptr_array_new_with_free_func (g_free));
        g_ptr_array_add (names, g_strdup (name));
      }
  return listing;
}

/* It has at least the names that start with PREFIX. */
static GHashTable *
dup_listing (RindLabelmeIndex *index, const char *folder, const char *prefix)
{
  if (index == NULL)
    return list_folder (folder, prefix);

  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&index->mutex);
  GHashTable *listing = g_hash_table_lookup (index->folders, folder);

  if (listing == NULL)
    g_hash_table_insert (index->folders, g_strdup (folder), listing = list_folder (folder, ""));
  return g_hash_table_ref (listing);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  const char *first = *(const char *const *) a, *second = *(const char *const *) b;
  int order = g_ascii_strcasecmp (first, second);

  return order != 0 ? order : strcmp (first, second);
}

/* The names of a kind that have STEM, in alphabetical order. They are the listing's. */
static GPtrArray *
select_names (GHashTable *listing, const char *stem, gboolean (*is_of_kind) (const char *name), gboolean in_any_case)
{
  g_autofree char *key = g_ascii_strdown (stem, -1);
  const GPtrArray *names = g_hash_table_lookup (listing, key);
  GPtrArray *selected = g_ptr_array_new ();

  for (guint i = 0; names != NULL && i < names->len; i++)
    if (is_of_kind (names->pdata[i]) && (in_any_case || g_str_has_prefix (names->pdata[i], stem)))
      g_ptr_array_add (selected, names->pdata[i]);
  g_ptr_array_sort (selected, compare_names);
  return selected;
}

/* STEM.json, whatever the case of its extension, or NULL. */
static const char *
find_label_file (GHashTable *listing, const char *stem)
{
  g_autoptr (GPtrArray) names = select_names (listing, stem, rind_labelme_has_extension, FALSE);

  return names->len > 0 ? names->pdata[names->len - 1] : NULL;
}

/* NAME among NAMES as it is spelled or else in any case, or NULL. */
static const char *
find_name (const GPtrArray *names, const char *name)
{
  const char *found = NULL;

  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (names->pdata[i], name) || (found == NULL && g_ascii_strcasecmp (names->pdata[i], name) == 0))
      found = names->pdata[i];
  return found;
}

char *
rind_labelme_dup_photo_name (const char *path, const char *image_path)
{
  if (image_path != NULL && *image_path != '\0')
    {
      g_autofree char *slashed = g_strdelimit (g_strdup (image_path), "\\", '/');

      return g_path_get_basename (slashed);
    }

  g_autofree char *stem = dup_stem (path);

  return g_strconcat (stem, rind_photo_has_extension (stem) ? NULL : ".jpg", NULL);
}

/* Of PHOTOS, which share a stem, the one that gets the file with the short name: the one that SHORT_PATH names, or
 * else the first that has no file with a long name. */
static const char *
find_owner (const GPtrArray *photos, GHashTable *labels, const char *short_path)
{
  g_autoptr (RindJson) image_path = rind_json_read_member (short_path, "imagePath");
  g_autofree char *named = rind_labelme_dup_photo_name (short_path, rind_json_get_string (image_path));
  const char *owner = image_path != NULL ? find_name (photos, named) : NULL;

  for (guint i = 0; i < photos->len && owner == NULL; i++)
    if (find_label_file (labels, photos->pdata[i]) == NULL)
      owner = photos->pdata[i];
  return owner;
}

char *
rind_labelme_dup_path (RindLabelmeIndex *index, const char *photo_path, const char *labels_dir)
{
  g_autofree char *folder = g_path_get_dirname (photo_path);
  g_autofree char *name = g_path_get_basename (photo_path);
  g_autofree char *stem = dup_stem (name);
  g_autoptr (GHashTable) photos = dup_listing (index, folder, stem);
  g_autoptr (GHashTable) labels =
      labels_dir != NULL ? dup_listing (index, labels_dir, stem) : g_hash_table_ref (photos);
  const char *long_file = find_label_file (labels, name), *short_file = find_label_file (labels, stem);

  labels_dir = labels_dir != NULL ? labels_dir : folder;
  if (long_file != NULL)
    return g_build_filename (labels_dir, long_file, NULL);

  g_autoptr (GPtrArray) rivals = select_names (photos, stem, rind_photo_has_extension, FALSE);
  g_autofree char *short_name = g_strconcat (stem, ".json", NULL), *long_name = g_strconcat (name, ".json", NULL);
  g_autofree char *short_path = g_build_filename (labels_dir, short_file != NULL ? short_file : short_name, NULL);

  if (!g_ptr_array_find_with_equal_func (rivals, name, g_str_equal, NULL))
    g_ptr_array_add (rivals, name);
  if (rivals->len == 1 || g_strcmp0 (find_owner (rivals, labels, short_path), name) == 0)
    return g_steal_pointer (&short_path);
  return g_build_filename (labels_dir, long_name, NULL);
}

static char *
find_file (const char *folder, const char *name)
{
  g_autofree char *path = g_path_is_absolute (name) ? g_strdup (name) : g_build_filename (folder, name, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

/* NAME in FOLDER, in any case. With BY_STEM, any photo with its stem will also do. */
static char *
find_in_folder (RindLabelmeIndex *index, const char *folder, const char *name, gboolean by_stem)
{
  char *exact = find_file (folder, name);

  if (exact != NULL)
    return exact;

  g_autofree char *stem = dup_stem (name);
  g_autoptr (GHashTable) listing = dup_listing (index, folder, stem);
  g_autoptr (GPtrArray) photos = select_names (listing, stem, rind_photo_has_extension, TRUE);
  const char *found = find_name (photos, name);

  if (found == NULL && by_stem && photos->len > 0)
    found = photos->pdata[0];
  return found != NULL ? g_build_filename (folder, found, NULL) : NULL;
}

char *
rind_labelme_find_photo (RindLabelmeIndex *index, const char *path, const char *image_path, const char *images_dir)
{
  g_autofree char *beside = g_path_get_dirname (path);
  g_autofree char *slashed = g_strdelimit (g_strdup (image_path != NULL ? image_path : ""), "\\", '/');
  g_autofree char *named = rind_labelme_dup_photo_name (path, image_path);
  g_autofree char *like_file = rind_labelme_dup_photo_name (path, NULL);
  const char *folders[] = { beside, images_dir, NULL };
  char *found = NULL;

  for (const char **folder = folders; *folder != NULL && found == NULL; folder++)
    {
      found = find_file (*folder, slashed);
      if (found == NULL)
        found = find_in_folder (index, *folder, named, FALSE);
      if (found == NULL)
        found = find_in_folder (index, *folder, like_file, TRUE);
    }
  return found;
}

GPtrArray *
rind_labelme_list (const char *folder, GCancellable *cancellable, GError **error)
{
  return rind_photo_list_matching (folder, rind_labelme_has_extension, cancellable, error);
}
