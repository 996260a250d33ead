/* A mask's name is read in several ways, the most literal first, until one of them is a photo's. */
#include "io/masks/rind-mask-names.h"

#include <string.h>

#include "io/rind-names.h"

#define WORD "(?:mask|label|instance|inst|annotation|segmentation|seg|gt|id)s?"

struct _RindPhotoIndex
{
  GHashTable *by_path; /* a name, with and without its extension, to a RindMaskMatch */
  GHashTable *by_base; /* the same without folders or case */
};

/* Compiles PATTERN once, into REGEX. */
static char *
remove_pattern (GRegex **regex, const char *pattern, const char *text)
{
  if (g_once_init_enter (regex))
    g_once_init_leave (regex, g_regex_new (pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));
  return g_regex_replace_literal (*regex, text, -1, 0, "", 0, NULL);
}

static char *
strip_word (const char *stem)
{
  static GRegex *regex;

  return remove_pattern (&regex, "(?<=[^/])(?:[-_. ]" WORD ")+$|(?<![^/])" WORD "[-_](?=[^/]+$)", stem);
}

static char *
strip_number (const char *stem)
{
  static GRegex *regex;

  return remove_pattern (&regex, "(?<=[^/])(?:[-_]" WORD ")?_\\d+(?:[-_]" WORD ")?$", stem);
}

static char *
strip_extension (const char *name)
{
  return rind_name_with_extension (name, "");
}

/* macOS stores accents apart from their letters, and Windows ignores case. */
static char *
fold_base (const char *name)
{
  g_autofree char *base = g_filename_display_basename (name);
  g_autofree char *normal = g_utf8_normalize (base, -1, G_NORMALIZE_DEFAULT);

  return g_utf8_casefold (normal, -1);
}

static void
insert (GHashTable *table, char *key, int photo)
{
  RindMaskMatch *match = g_hash_table_lookup (table, key);

  if (match == NULL)
    g_hash_table_insert (table, key, g_memdup2 (&(RindMaskMatch){ .photo = photo, .rival = -1 }, sizeof *match));
  else
    {
      if (match->photo != photo)
        match->rival = photo;
      g_free (key);
    }
}

RindPhotoIndex *
rind_photo_index_new (GPtrArray *photo_names)
{
  RindPhotoIndex *self = g_new (RindPhotoIndex, 1);

  self->by_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  self->by_base = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < photo_names->len; i++)
    {
      const char *name = photo_names->pdata[i];
      char *stem = strip_extension (name);

      insert (self->by_base, fold_base (name), i);
      insert (self->by_base, fold_base (stem), i);
      insert (self->by_path, g_strdup (name), i);
      insert (self->by_path, stem, i);
    }
  return self;
}

void
rind_photo_index_free (RindPhotoIndex *self)
{
  g_hash_table_unref (self->by_path);
  g_hash_table_unref (self->by_base);
  g_free (self);
}

static const RindMaskMatch *
look_up_base (const RindPhotoIndex *self, const char *name)
{
  g_autofree char *base = fold_base (name);

  return g_hash_table_lookup (self->by_base, base);
}

RindMaskMatch
rind_photo_index_match (const RindPhotoIndex *self, const char *mask_name)
{
  g_autofree char *stem = strip_extension (mask_name), *folder = g_path_get_dirname (mask_name);
  g_autofree char *plain = strip_word (stem), *plain_folder = strip_word (folder), *unnumbered = strip_number (stem);

  /* A folder named after a photo goes before a bare base name, since "0.png" may be both a fruit and a photo. */
  const struct
  {
    const char *name;
    gboolean by_base, is_per_fruit;
  } readings[] = {
    { stem, FALSE, FALSE },        { plain, FALSE, FALSE },      { folder, FALSE, TRUE },
    { plain_folder, FALSE, TRUE }, { plain_folder, TRUE, TRUE }, { stem, TRUE, FALSE },
    { plain, TRUE, FALSE },        { unnumbered, FALSE, TRUE },  { unnumbered, TRUE, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (readings); i++)
    {
      const char *name = readings[i].name;
      const RindMaskMatch *match =
          readings[i].by_base ? look_up_base (self, name) : g_hash_table_lookup (self->by_path, name);

      if (match != NULL)
        return (RindMaskMatch){ match->photo, match->rival, readings[i].is_per_fruit };
    }
  return (RindMaskMatch){ .photo = -1, .rival = -1 };
}

static gboolean
is_mask_among (const RindPhotoIndex *index, GPtrArray *names, const char *name)
{
  g_autofree char *stem = strip_extension (name), *plain = strip_word (stem);
  const RindMaskMatch *twins = g_hash_table_lookup (index->by_path, stem);

  if (!g_str_equal (plain, stem) && g_hash_table_contains (index->by_path, plain))
    return TRUE;
  return rind_name_has_extension (name, ".png") && twins->rival >= 0
         && (rind_name_is_jpeg (names->pdata[twins->photo]) || rind_name_is_jpeg (names->pdata[twins->rival]));
}

GHashTable *
rind_mask_names_pick (GPtrArray *names)
{
  g_autoptr (RindPhotoIndex) index = rind_photo_index_new (names);
  GHashTable *masks = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < names->len; i++)
    if (is_mask_among (index, names, names->pdata[i]))
      g_hash_table_add (masks, g_strdup (names->pdata[i]));
  return masks;
}

char *
rind_mask_name_strip (const char *name)
{
  static GRegex *regex;

  return remove_pattern (&regex, "(?<=[^/])_mask(?=\\.[^./]+$)", name);
}
