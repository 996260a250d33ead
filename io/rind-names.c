/* Takes paths apart, and orders them as a person would count them. */
#include "io/rind-names.h"

#include <stdlib.h>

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

gboolean
rind_name_is_jpeg (const char *name)
{
  return rind_name_has_extension (name, ".jpg") || rind_name_has_extension (name, ".jpeg");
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

/* Compares the runs of digits at *A and *B by value, however long they are, and steps over both. */
static int
compare_numbers (const char **a, const char **b)
{
  int order = 0;

  while (**a == '0')
    ++*a;
  while (**b == '0')
    ++*b;
  for (; g_ascii_isdigit (**a) && g_ascii_isdigit (**b); ++*a, ++*b)
    if (order == 0)
      order = **a - **b;
  return g_ascii_isdigit (**a) ? 1 : g_ascii_isdigit (**b) ? -1 : order;
}

/* The end of a name comes first and then a dot, so that "a.jpg" precedes "a (1).jpg". */
static int
rank_character (guchar character)
{
  if (character == '\0' || character == '/')
    return 0;
  if (character == '.')
    return 1;
  return 2 + (g_ascii_isupper (character) ? character - 'A' + 'a' : character);
}

/* Compares up to the first slash. */
static int
compare_components (const char *a, const char *b)
{
  for (;;)
    {
      gboolean are_numbers = g_ascii_isdigit (*a) && g_ascii_isdigit (*b);
      int order = are_numbers ? compare_numbers (&a, &b) : rank_character (*a) - rank_character (*b);

      if (order != 0)
        return order;
      if (are_numbers)
        continue;
      if (rank_character (*a) == 0)
        return 0;
      a++, b++;
    }
}

int
rind_name_compare (const char *a, const char *b)
{
  gsize same = 0;

  while (a[same] == b[same] && a[same] != '\0')
    same++;

  gboolean is_a_deeper = strchr (a + same, '/') != NULL, is_b_deeper = strchr (b + same, '/') != NULL;
  int tie_break = (guchar) a[same] - (guchar) b[same];

  if (is_a_deeper != is_b_deeper)
    return is_a_deeper - is_b_deeper;
  while (same > 0 && g_ascii_isdigit (a[same - 1]))
    same--;

  int order = compare_components (a + same, b + same);

  return order != 0 ? order : tie_break;
}

static int
compare_elements (gconstpointer a, gconstpointer b)
{
  return rind_name_compare (*(const char *const *) a, *(const char *const *) b);
}

void
rind_names_sort (GPtrArray *names, guint first)
{
  if (names->len > first)
    qsort (names->pdata + first, names->len - first, sizeof *names->pdata, compare_elements);
}

GPtrArray *
rind_name_list (const char *folder, gboolean (*is_wanted) (const char *name))
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (const char *name; dir != NULL && (name = g_dir_read_name (dir)) != NULL;)
    if (name[0] != '.' && is_wanted (name))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
  rind_names_sort (paths, 0);
  return paths;
}
