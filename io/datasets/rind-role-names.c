/* Knows the usual words for the parts of a split. */
#include "io/datasets/rind-role-names.h"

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
