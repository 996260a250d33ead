/* Copies the installed sample to where its labels can be saved. */
#include "app/folder/rind-sample.h"

#include "engine/rind-paths.h"
#include "io/photos/rind-photo.h"
#include "io/rind-files.h"

static gboolean
copy_if_absent (const char *from_folder, const char *to_folder, const char *name, GError **error)
{
  g_autofree char *from = g_build_filename (from_folder, name, NULL);
  g_autofree char *to = g_build_filename (to_folder, name, NULL);

  if (g_file_test (to, G_FILE_TEST_EXISTS))
    return TRUE;

  g_autoptr (GBytes) bytes = rind_file_read (from, G_MAXINT, NULL, error);

  return bytes != NULL && rind_file_make_parents (to, error)
         && rind_file_replace (to, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), NULL, NULL, error);
}

char *
rind_sample_prepare (GError **error)
{
  g_autofree char *original = rind_dup_data_path ("sample");
  g_autofree char *copy = g_build_filename (g_get_user_data_dir (), "rind", "sample", NULL);
  g_autoptr (GPtrArray) names = rind_photo_list (original, NULL, error);

  if (names == NULL)
    return NULL;
  for (guint i = 0; i < names->len; i++)
    if (!copy_if_absent (original, copy, names->pdata[i], error))
      return NULL;
  return g_steal_pointer (&copy);
}
