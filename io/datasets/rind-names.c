/* Takes paths apart, and knows the usual words for the parts of a split. */
#include "io/datasets/rind-names.h"

#include "io/photos/rind-photo.h"

const char *
rind_name_get_base (const char *name)
{
  const char *slash = strrchr (name, '/');

  return slash != NULL ? slash + 1 : name;
}

const char *
rind_name_get_extension (const char *name)
{
  const char *dot = strrchr (rind_name_get_base (name), '.');

  return dot != NULL ? dot : name + strlen (name);
}

const char *
rind_name_get_below (const char *path, const char *folder)
{
  gsize length = g_str_equal (folder, "/") ? 0 : strlen (folder);

  return strncmp (path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

gboolean
rind_name_has_extension (const char *name, const char *extension)
{
  return g_ascii_strcasecmp (rind_name_get_extension (name), extension) == 0;
}

char *
rind_name_with_extension (const char *name, const char *extension)
{
  return g_strdup_printf ("%.*s%s", (int) (rind_name_get_extension (name) - name), name, extension);
}

char *
rind_name_confine (const char *name)
{
  g_autofree char *valid = g_strdelimit (g_utf8_make_valid (name, -1), "\\", '/');
  gboolean is_absolute = valid[0] == '/' || (g_ascii_isalpha (valid[0]) && g_str_has_prefix (valid + 1, ":/"));
  g_auto (GStrv) parts = g_strsplit (is_absolute ? rind_name_get_base (valid) : valid, "/", -1);
  GString *confined = g_string_new (NULL);

  for (char **part = parts; *part != NULL; part++)
    {
      if (strspn (*part, ".") == strlen (*part))
        continue;
      if (**part == '.')
        **part = '_';
      g_string_append_printf (confined, "%s%s", confined->len > 0 ? "/" : "", *part);
    }
  return g_string_free (confined->len > 0 ? confined : g_string_append_c (confined, '_'), FALSE);
}

void
rind_annotation_rename (RindAnnotation *annotation, const char *name)
{
  char *copy = g_strdup (name);

  g_free (annotation->name);
  annotation->name = copy;
}

static const struct
{
  const char *word;
  RindRole role;
} role_words[] = {
  { "train", RIND_ROLE_TRAINING },   { "training", RIND_ROLE_TRAINING },     { "val", RIND_ROLE_VALIDATION },
  { "valid", RIND_ROLE_VALIDATION }, { "validation", RIND_ROLE_VALIDATION }, { "test", RIND_ROLE_TEST },
  { "testing", RIND_ROLE_TEST },
};

RindRole
rind_name_to_role (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (role_words); i++)
    if (g_ascii_strcasecmp (name, role_words[i].word) == 0)
      return role_words[i].role;
  return RIND_ROLE_AUTOMATIC;
}

RindRole
rind_name_find_folder_role (const char *path)
{
  g_auto (GStrv) parts = g_strsplit (path, "/", -1);
  RindRole role = RIND_ROLE_AUTOMATIC;

  for (char **part = parts; *part != NULL && role == RIND_ROLE_AUTOMATIC; part++)
    role = rind_name_to_role (*part);
  return role;
}

const char *
rind_name_of_role (RindRole role)
{
  for (guint i = 0; i < G_N_ELEMENTS (role_words); i++)
    if (role_words[i].role == role)
      return role_words[i].word;
  g_return_val_if_reached (NULL);
}

RindRole
rind_name_find_role (const char *name)
{
  g_autofree char *letters = g_strcanon (g_ascii_strdown (name, -1), G_CSET_a_2_z, ' ');
  g_auto (GStrv) words = g_strsplit (letters, " ", -1);
  RindRole found = RIND_ROLE_AUTOMATIC;

  for (char **word = words; *word != NULL; word++)
    {
      RindRole role = rind_name_to_role (*word);

      if (role == RIND_ROLE_AUTOMATIC || role == found)
        continue;
      if (found != RIND_ROLE_AUTOMATIC)
        return RIND_ROLE_AUTOMATIC;
      found = role;
    }
  return found;
}

static int
compare_names (const void *a, const void *b)
{
  return rind_photo_compare_names (*(const char *const *) a, *(const char *const *) b);
}

GPtrArray *
rind_name_list (const char *folder, gboolean (*is_wanted) (const char *name))
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (name[0] != '.' && is_wanted (name))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  g_ptr_array_sort (paths, compare_names);
  return paths;
}
