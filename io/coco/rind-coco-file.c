/* Parses a COCO file in one pass. Its lists come in any order, so an id may be used before it is listed. */
#include "io/coco/rind-coco-file.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/datasets/rind-role-names.h"

static void
image_free (RindCocoImage *image)
{
  g_free (image->id);
  g_free (image->mask_id);
  rind_annotation_unref (image->annotation);
  g_free (image);
}

void
rind_coco_file_free (RindCocoFile *self)
{
  g_clear_pointer (&self->dataset, rind_dataset_free);
  rind_coco_entry_free (self->entry);
  g_hash_table_unref (self->images);
  g_hash_table_unref (self->categories);
  g_free (self);
}

RindCocoImage *
rind_coco_file_ensure_image (RindCocoFile *self, const char *id)
{
  RindCocoImage *image = g_hash_table_lookup (self->images, id);

  if (image != NULL)
    return image;
  image = g_new (RindCocoImage, 1);
  *image = (RindCocoImage){ .id = g_strdup (id), .annotation = rind_annotation_new (id, 0, 0) };
  image->annotation->is_checked = TRUE;
  g_hash_table_insert (self->images, image->id, image);
  return image;
}

RindCocoCategory *
rind_coco_file_ensure_category (RindCocoFile *self, const char *id)
{
  RindCocoCategory *category = g_hash_table_lookup (self->categories, id);

  if (category != NULL)
    return category;
  category = g_new (RindCocoCategory, 1);
  *category = (RindCocoCategory){ .id = g_intern_string (id) };
  g_hash_table_insert (self->categories, (gpointer) category->id, category);
  return category;
}

/* Returns NULL for null. */
static char *
read_name (RindJsonReader *json)
{
  gsize length = 0;

  if (rind_json_peek (json) == RIND_JSON_NULL)
    {
      rind_json_skip (json);
      return NULL;
    }

  const char *text = rind_json_read_text (json, &length);

  return g_strndup (text, length);
}

static void
read_image (RindCocoFile *self)
{
  RindJsonReader *json = self->json;
  GString *id = g_string_truncate (self->entry->id, 0);
  g_autoptr (RindJson) own_data = NULL;
  g_autofree char *name = NULL;
  double width = 0, height = 0;
  const char *key;

  for (rind_json_enter (json, RIND_JSON_OBJECT); (key = rind_json_next_key (json)) != NULL;)
    if (g_str_equal (key, "id"))
      rind_coco_read_id (json, id);
    else if (g_str_equal (key, "file_name") && name == NULL)
      name = read_name (json);
    else if (g_str_equal (key, "width"))
      width = fmax (0, rind_coco_read_number (json));
    else if (g_str_equal (key, "height"))
      height = fmax (0, rind_coco_read_number (json));
    else if (g_str_equal (key, "rind") && own_data == NULL)
      own_data = rind_coco_read_own_data (json);
    else
      rind_coco_skip (json, key, self->dataset);

  RindCocoImage *image = rind_coco_file_ensure_image (self, id->str);
  const char *role = rind_json_get_string (rind_json_get (own_data, "role"));

  if (id->len == 0)
    rind_json_reader_fail (json, _("an image has no id"));
  else if (image->is_listed)
    rind_json_reader_fail (json, _("two images have the id %s"), id->str);
  else if (!rind_coco_is_photo_size (width > 0 ? width : 1, height > 0 ? height : 1))
    rind_json_reader_fail (json, _("image %s has a size of %g×%g, which is not whole or too large"), id->str, width,
                                    height);
  else
    {
      image->is_listed = TRUE;
      image->annotation->width = width;
      image->annotation->height = height;
      image->annotation->role = role != NULL ? rind_name_to_role (role) : RIND_ROLE_AUTOMATIC;
      if (name != NULL)
        rind_annotation_rename (image->annotation, g_strdelimit (name, "\\", '/'));
    }
}

static void
read_category (RindCocoFile *self)
{
  RindJsonReader *json = self->json;
  GString *id = g_string_truncate (self->entry->id, 0);
  g_autofree char *name = NULL;
  g_autofree char *supercategory = NULL;
  const char *key;

  for (rind_json_enter (json, RIND_JSON_OBJECT); (key = rind_json_next_key (json)) != NULL;)
    if (g_str_equal (key, "id"))
      rind_coco_read_id (json, id);
    else if (g_str_equal (key, "name") && name == NULL)
      name = read_name (json);
    else if (g_str_equal (key, "supercategory") && supercategory == NULL && rind_json_peek (json) == RIND_JSON_STRING)
      supercategory = read_name (json);
    else
      rind_coco_skip (json, key, self->dataset);

  RindCocoCategory *category = rind_coco_file_ensure_category (self, id->str);
  const char *label = g_intern_string (name != NULL ? name : id->str);

  if (id->len == 0)
    rind_json_reader_fail (json, _("a category has no id"));
  else if (category->label != NULL && category->label != label)
    rind_json_reader_fail (json, _("the categories “%s” and “%s” both have the id %s"), category->label, label,
                                    id->str);
  category->label = label;
  category->supercategory = g_intern_string (supercategory);
}

static void
check_mask_size (RindCocoFile *self, RindCocoImage *image, const RindMask *mask)
{
  if (image->mask_id == NULL)
    {
      image->mask_id = g_strdup (self->entry->id->str);
      image->mask_width = mask->width;
      image->mask_height = mask->height;
    }
  else if (mask->width != image->mask_width || mask->height != image->mask_height)
    rind_json_reader_fail (self->json, _("annotations “%s” and “%s” of image %s have masks of %d×%d and %d×%d"),
                                          image->mask_id, self->entry->id->str, image->id, image->mask_width,
                                          image->mask_height, mask->width, mask->height);
}

/* As pycocotools' loadRes does: no result is a crowd, and the first one decides whether areas are those of boxes. */
static void
treat_as_result (RindCocoFile *self, RindCocoEntry *entry)
{
  if (self->n_entries == 0)
    self->results_have_boxes = !isnan (entry->bbox[0]);
  entry->area = self->results_have_boxes ? entry->bbox[2] * entry->bbox[3] : NAN;
  entry->is_crowd = FALSE;
}

static void
read_entry (RindCocoFile *self)
{
  RindCocoEntry *entry = self->entry;

  rind_coco_entry_read (entry, self->json, self->dataset);
  if (self->is_results)
    treat_as_result (self, entry);
  self->n_entries++;
  self->n_empty_entries += entry->shapes->len == 0;

  RindCocoImage *image = rind_coco_file_ensure_image (self, entry->image_id->str);
  RindCocoCategory *category = rind_coco_file_ensure_category (self, entry->category_id->str);
  guint group = image->annotation->shapes->len;

  category->is_used = TRUE;
  for (guint i = 0; i < entry->shapes->len; i++)
    {
      RindShape *shape = entry->shapes->pdata[i];

      shape->label = category->id;
      shape->score = entry->score;
      shape->is_crowd = entry->is_crowd;
      shape->has_group = entry->shapes->len > 1;
      shape->group_id = shape->has_group ? group : 0;
      shape->stated_area = entry->area;
      memcpy (shape->stated_bbox, entry->bbox, sizeof entry->bbox);
      if (shape->mask != NULL)
        check_mask_size (self, image, shape->mask);
      g_ptr_array_add (image->annotation->shapes, rind_shape_ref (shape));
    }
}

static void
read_list (RindCocoFile *self, void (*read_item) (RindCocoFile *self), RindReport *report)
{
  if (rind_json_peek (self->json) == RIND_JSON_NULL)
    {
      rind_json_skip (self->json);
      return;
    }
  for (rind_json_enter (self->json, RIND_JSON_ARRAY); rind_json_next_item (self->json);)
    if (rind_report_is_cancelled (report, NULL))
      rind_json_reader_fail (self->json, _("cancelled"));
    else
      read_item (self);
}

static void
read_credit (RindCocoFile *self, const char *key)
{
  RindJson *value = rind_json_read_tree (self->json);

  if (self->dataset->credits == NULL)
    self->dataset->credits = rind_json_new (RIND_JSON_OBJECT);
  if (value != NULL)
    rind_json_add (self->dataset->credits, key, value);
}

static void
read_document (RindCocoFile *self, RindReport *report)
{
  const char *key;

  for (rind_json_enter (self->json, RIND_JSON_OBJECT); (key = rind_json_next_key (self->json)) != NULL;)
    if (g_str_equal (key, "images"))
      {
        self->has_images = TRUE;
        read_list (self, read_image, report);
      }
    else if (g_str_equal (key, "annotations"))
      read_list (self, read_entry, report);
    else if (g_str_equal (key, "categories"))
      read_list (self, read_category, report);
    else if (g_str_equal (key, "info") || g_str_equal (key, "licenses"))
      read_credit (self, g_intern_string (key));
    else
      rind_coco_skip (self->json, key, self->dataset);
}

RindCocoFile *
rind_coco_file_read (RindJsonReader *json, const char *path, RindReport *report, GError **error)
{
  g_autoptr (RindCocoFile) self = g_new (RindCocoFile, 1);

  *self = (RindCocoFile){
    .path = path,
    .json = json,
    .dataset = rind_dataset_new (),
    .entry = rind_coco_entry_new (),
    .images = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) image_free),
    .categories = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
    .is_results = rind_json_peek (json) == RIND_JSON_ARRAY,
  };
  if (self->is_results)
    read_list (self, read_entry, report);
  else
    read_document (self, report);
  if (rind_report_is_cancelled (report, error) || !rind_json_reader_finish (json, error))
    return NULL;
  self->json = NULL;
  return g_steal_pointer (&self);
}
