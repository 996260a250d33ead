/* Resolves the ids of a COCO file against its own lists, or those of a results file against its truth. */
#include "io/coco/rind-coco.h"

#include <glib/gi18n.h>

#include "io/coco/rind-coco-file.h"
#include "io/coco/rind-coco-photos.h"
#include "io/json/rind-number.h"
#include "io/rind-names.h"

G_GNUC_PRINTF (3, 4)
static gboolean
refuse (const RindCocoFile *self, GError **error, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *fault = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s: %s", self->path, fault);
  return FALSE;
}

/* Both images and categories begin with their id. */
static int
compare_by_id (const void *a, const void *b)
{
  return rind_coco_compare_ids (**(char **const *) a, **(char **const *) b);
}

static GPtrArray *
sort_by_id (GHashTable *table)
{
  GPtrArray *items = g_ptr_array_sized_new (g_hash_table_size (table));
  GHashTableIter iter;
  gpointer item;

  for (g_hash_table_iter_init (&iter, table); g_hash_table_iter_next (&iter, NULL, &item);)
    g_ptr_array_add (items, item);
  g_ptr_array_sort (items, compare_by_id);
  return items;
}

/* Of two categories with one name, the label takes the id of the one in use: Roboflow's parent is often a namesake. */
static gboolean
list_categories (RindCocoFile *self, GError **error)
{
  g_autoptr (GPtrArray) categories = sort_by_id (self->categories);
  RindDataset *dataset = self->dataset;

  for (guint i = 0; i < categories->len; i++)
    {
      const RindCocoCategory *category = categories->pdata[i];
      RindLabelCategory listed = { .supercategory = category->supercategory };
      gboolean is_new = !g_hash_table_contains (dataset->categories, category->label);

      if (category->label == NULL)
        return refuse (self, error, _("an annotation has the category_id %s, which is not listed"), category->id);
      if (!rind_number_parse_integer (category->id, strlen (category->id), &listed.id))
        listed.id = -1;
      if (is_new)
        g_ptr_array_add (dataset->labels, (gpointer) category->label);
      if (is_new || category->is_used)
        g_hash_table_insert (dataset->categories, (gpointer) category->label, g_memdup2 (&listed, sizeof listed));
      g_hash_table_insert (dataset->label_of_id, g_strdup (category->id), (gpointer) category->label);
    }
  return TRUE;
}

static gboolean
list_images (RindCocoFile *self, const RindReadOptions *options, RindReport *report, GError **error)
{
  g_autoptr (GPtrArray) images = sort_by_id (self->images);

  if (!self->has_images)
    return refuse (self, error, _("it is no COCO file, as it has no “images”"));
  for (guint i = 0; i < images->len; i++)
    {
      const RindCocoImage *image = images->pdata[i];

      if (!image->is_listed)
        return refuse (self, error, _("an annotation has the image_id %s, which is not listed"), image->id);
      g_ptr_array_add (self->dataset->annotations, rind_annotation_ref (image->annotation));
      g_hash_table_insert (self->dataset->id_of_photo, rind_annotation_ref (image->annotation), g_strdup (image->id));
    }
  rind_coco_attach_photos (self->dataset->annotations, self->path, options, report);
  return !rind_report_is_cancelled (report, error);
}

/* A truth that is not COCO has no ids. Its photos then go by their stems, as in the results that Ultralytics saves. */
static char *
dup_truth_id (const RindDataset *truth, const RindAnnotation *photo)
{
  if (g_hash_table_size (truth->id_of_photo) > 0)
    return g_strdup (g_hash_table_lookup (truth->id_of_photo, photo));

  char *stem = rind_name_with_extension (rind_name_get_base (photo->name), "");
  gsize n_zeros = MIN (strspn (stem, "0"), strlen (stem) - 1);

  if (stem[0] != '\0' && strspn (stem, G_CSET_DIGITS) == strlen (stem))
    memmove (stem, stem + n_zeros, strlen (stem + n_zeros) + 1);
  return stem;
}

static gboolean
match_images (RindCocoFile *self, const RindDataset *truth, GError **error)
{
  for (guint i = 0; i < truth->annotations->len; i++)
    {
      const RindAnnotation *photo = truth->annotations->pdata[i];
      g_autofree char *id = dup_truth_id (truth, photo);
      RindCocoImage *image = rind_coco_file_ensure_image (self, id != NULL ? id : photo->name);
      RindAnnotation *annotation = image->annotation;

      if (image->is_listed)
        return refuse (self, error, _("the image_id %s fits several photos of the truth"), image->id);
      image->is_listed = TRUE;
      rind_annotation_rename (annotation, photo->name);
      annotation->photo_path = g_strdup (photo->photo_path);
      annotation->photo_data = photo->photo_data != NULL ? g_bytes_ref (photo->photo_data) : NULL;
      annotation->width = photo->width;
      annotation->height = photo->height;
      annotation->role = photo->role;
      g_ptr_array_add (self->dataset->annotations, rind_annotation_ref (annotation));
      g_hash_table_insert (self->dataset->id_of_photo, rind_annotation_ref (annotation), g_strdup (image->id));
    }
  return TRUE;
}

/* Without ids of its own, a truth's labels count from 1, as in its export. */
static const char *
find_truth_label (const RindDataset *truth, const char *id)
{
  gint64 number;

  if (g_hash_table_size (truth->label_of_id) > 0)
    return g_hash_table_lookup (truth->label_of_id, id);
  if (rind_number_parse_integer (id, strlen (id), &number) && number >= 1 && number <= truth->labels->len)
    return truth->labels->pdata[number - 1];
  return NULL;
}

static gboolean
match_truth (RindCocoFile *self, const RindDataset *truth, GError **error)
{
  if (truth == NULL)
    return refuse (self, error, _("it is a list of results, whose ids have a meaning only beside their truth"));
  rind_dataset_take_labels (self->dataset, truth);

  g_autoptr (GPtrArray) categories = sort_by_id (self->categories);

  for (guint i = 0; i < categories->len; i++)
    {
      RindCocoCategory *category = categories->pdata[i];

      if ((category->label = find_truth_label (truth, category->id)) != NULL)
        continue;

      /* COCOeval ignores a result of a category that the truth lacks, so such a result gets a label of its own. */
      g_autofree char *stranger = g_strconcat ("category_", category->id, NULL);

      category->label = g_intern_string (stranger);
      g_ptr_array_add (self->dataset->labels, (gpointer) category->label);
    }
  return match_images (self, truth, error);
}

/* Checks the masks against the sizes that are now known. */
static gboolean
check_images (RindCocoFile *self, GError **error)
{
  GHashTableIter iter;
  RindCocoImage *image;

  for (g_hash_table_iter_init (&iter, self->images); g_hash_table_iter_next (&iter, NULL, (gpointer *) &image);)
    {
      const RindAnnotation *annotation = image->annotation;

      if (!image->is_listed)
        return refuse (self, error, _("a result has the image_id %s, which the truth lacks"), image->id);
      if (image->mask_id != NULL && annotation->width > 0
          && (image->mask_width != annotation->width || image->mask_height != annotation->height))
        return refuse (self, error,
                       _("annotation “%s” has a mask of %d×%d, but the photo “%s” is %d×%d"), image->mask_id,
                          image->mask_width, image->mask_height, annotation->name, annotation->width,
                          annotation->height);
    }
  return TRUE;
}

static void
label_shapes (RindCocoFile *self)
{
  const GPtrArray *annotations = self->dataset->annotations;
  g_autoptr (GHashTable) labels = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  RindCocoCategory *category;

  for (g_hash_table_iter_init (&iter, self->categories); g_hash_table_iter_next (&iter, NULL, (gpointer *) &category);)
    g_hash_table_insert (labels, (gpointer) category->id, (gpointer) category->label);

#pragma omp parallel for schedule(dynamic, 64)
  for (guint i = 0; i < annotations->len; i++)
    {
      const GPtrArray *shapes = ((RindAnnotation *) annotations->pdata[i])->shapes;

      for (guint k = 0; k < shapes->len; k++)
        ((RindShape *) shapes->pdata[k])->label = g_hash_table_lookup (labels, ((RindShape *) shapes->pdata[k])->label);
    }
}

static void
note_omissions (const RindCocoFile *self, RindReport *report)
{
  guint n_rings = self->entry->n_short_rings, n_entries = self->n_empty_entries;

  if (n_rings > 0)
    rind_report_message (report, RIND_SEVERITY_NOTE,
                         ngettext ("%s: left out %u ring of fewer than three points",
                                   "%s: left out %u rings of fewer than three points", n_rings),
                         self->path, n_rings);
  if (n_entries > 0)
    rind_report_message (report, RIND_SEVERITY_NOTE,
                         ngettext ("%s: left out %u annotation with neither outline nor box",
                                   "%s: left out %u annotations with neither outline nor box", n_entries),
                         self->path, n_entries);
}

RindDataset *
rind_coco_file_resolve (RindCocoFile *file, const RindReadOptions *options, RindReport *report, GError **error)
{
  gboolean is_resolved = file->is_results ? match_truth (file, options->truth, error)
                                          : list_categories (file, error) && list_images (file, options, report, error);

  if (!is_resolved || !check_images (file, error))
    return NULL;
  label_shapes (file);
  note_omissions (file, report);
  file->dataset->format = RIND_FORMAT_COCO;
  return g_steal_pointer (&file->dataset);
}

RindDataset *
rind_coco_read (const char *path, const RindReadOptions *options, RindReport *report, GError **error)
{
  g_autoptr (RindCocoFile) file = rind_coco_file_parse (path, report, error);

  return file != NULL ? rind_coco_file_resolve (file, options, report, error) : NULL;
}
