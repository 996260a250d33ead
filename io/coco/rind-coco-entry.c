/* Turns a segmentation in any of its forms into shapes. */
#include "io/coco/rind-coco-entry.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/coco/rind-rle.h"
#include "io/labelme/rind-labelme-members.h"

RindCocoEntry *
rind_coco_entry_new (void)
{
  RindCocoEntry *self = g_new0 (RindCocoEntry, 1);

  self->id = g_string_new (NULL);
  self->image_id = g_string_new (NULL);
  self->category_id = g_string_new (NULL);
  self->shapes = rind_shape_array_new ();
  self->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  self->runs = g_array_new (FALSE, FALSE, sizeof (guint32));
  return self;
}

void
rind_coco_entry_free (RindCocoEntry *self)
{
  g_string_free (self->id, TRUE);
  g_string_free (self->image_id, TRUE);
  g_string_free (self->category_id, TRUE);
  g_ptr_array_unref (self->shapes);
  g_array_unref (self->numbers);
  g_array_unref (self->runs);
  g_clear_pointer (&self->own_data, rind_json_unref);
  g_free (self);
}

/* Most keys differ from the start, which spares millions of calls. */
static inline gboolean
is_key (const char *key, const char *name)
{
  return key[0] == name[0] && key[1] == name[1] && strcmp (key, name) == 0;
}

/* Reads to the end of the list that has been entered. */
static const double *
read_numbers (RindCocoEntry *self, RindJsonReader *json)
{
  rind_json_read_numbers (json, g_array_set_size (self->numbers, 0));
  return (const double *) (void *) self->numbers->data;
}

/* An edit is saved as LabelMe, so that format's limit holds here too. Not a number is beyond it. */
static gboolean
is_within_limit (const RindRing *ring)
{
  gboolean is_within = TRUE;

  for (const RindPoint *point = ring->points; point < ring->points + ring->n_points; point++)
    is_within &= (fabs (point->x) <= RIND_LABELME_MAX_COORDINATE) & (fabs (point->y) <= RIND_LABELME_MAX_COORDINATE);
  return is_within;
}

static void
read_ring (RindCocoEntry *self, RindJsonReader *json)
{
  const RindPoint *points = (const RindPoint *) read_numbers (self, json);

  if (self->numbers->len < 6)
    {
      self->n_short_rings += self->numbers->len > 0;
      return;
    }

  g_autoptr (RindRing) ring = rind_ring_new (points, self->numbers->len / 2);

  g_ptr_array_add (self->shapes, rind_shape_new (RIND_SHAPE_POLYGON, "", ring));
}

static gboolean
read_runs (RindCocoEntry *self, RindJsonReader *json)
{
  if (rind_json_peek (json) == RIND_JSON_STRING)
    {
      gsize length = 0;
      const char *text = rind_json_read_text (json, &length);

      return rind_rle_decode (text, length, self->runs);
    }

  rind_json_enter (json, RIND_JSON_ARRAY);
  const double *counts = read_numbers (self, json);

  g_array_set_size (self->runs, self->numbers->len);
  for (guint i = 0; i < self->runs->len; i++)
    {
      if (counts[i] < 0 || counts[i] > G_MAXUINT32 || counts[i] != floor (counts[i]))
        return FALSE;
      g_array_index (self->runs, guint32, i) = counts[i];
    }
  return TRUE;
}

static void
read_mask (RindCocoEntry *self, RindJsonReader *json)
{
  g_autoptr (RindMask) mask = NULL;
  double size[2] = { 0 }; /* height, then width */
  gboolean has_runs = FALSE, is_empty = TRUE;
  const char *key;

  for (rind_json_enter (json, RIND_JSON_OBJECT); (key = rind_json_next_key (json)) != NULL; is_empty = FALSE)
    if (is_key (key, "size"))
      rind_coco_read_tuple (json, size, 2);
    else if (is_key (key, "counts"))
      has_runs = read_runs (self, json);
    else
      rind_json_skip (json);

  if (has_runs && rind_coco_is_photo_size (size[1], size[0]))
    mask = rind_rle_dup_mask (self->runs, size[1], size[0]);
  if (mask != NULL)
    g_ptr_array_add (self->shapes, rind_shape_new_from_mask ("", mask));
  else
    self->has_bad_runs |= !is_empty;
}

static void
read_segmentation (RindCocoEntry *self, RindJsonReader *json)
{
  RindJsonType type = rind_json_peek (json);

  if (type == RIND_JSON_NULL)
    rind_json_skip (json);
  else if (type == RIND_JSON_OBJECT)
    read_mask (self, json);
  else if (rind_json_enter (json, RIND_JSON_ARRAY) && rind_json_peek (json) == RIND_JSON_NUMBER)
    read_ring (self, json); /* VIA leaves out the outer list */
  else
    while (rind_json_next_item (json))
      if (rind_json_peek (json) == RIND_JSON_OBJECT)
        read_mask (self, json);
      else if (rind_json_enter (json, RIND_JSON_ARRAY))
        read_ring (self, json);
}

static void
read_field (RindCocoEntry *self, RindJsonReader *json, const char *key, RindDataset *dataset)
{
  if (is_key (key, "segmentation"))
    read_segmentation (self, json);
  else if (is_key (key, "image_id"))
    rind_coco_read_id (json, self->image_id);
  else if (is_key (key, "category_id"))
    rind_coco_read_id (json, self->category_id);
  else if (is_key (key, "bbox"))
    rind_coco_read_tuple (json, self->bbox, 4);
  else if (is_key (key, "score"))
    self->score = rind_coco_read_number (json);
  else if (is_key (key, "area"))
    self->area = rind_coco_read_number (json);
  else if (is_key (key, "iscrowd"))
    self->is_crowd = rind_coco_read_number (json) > 0;
  else if (is_key (key, "id") && rind_json_peek (json) != RIND_JSON_NULL)
    rind_coco_read_id (json, self->id);
  else if (is_key (key, "rind") && self->own_data == NULL)
    self->own_data = rind_coco_read_own_data (json);
  else
    rind_coco_skip (json, key, dataset);
}

static RindShape *
make_box (RindBox box)
{
  g_autoptr (RindRing) corners = rind_ring_new ((RindPoint[]){ { box.x0, box.y0 }, { box.x1, box.y1 } }, 2);

  return rind_shape_new (RIND_SHAPE_RECTANGLE, "", corners);
}

static RindRing *
make_whole (const RindJson *numbers)
{
  int n_points = rind_json_get_length (numbers) / 2;
  g_autoptr (RindRing) whole = rind_ring_new (NULL, n_points);

  for (int i = 0; i < n_points; i++)
    {
      whole->points[i].x = rind_json_get_number (rind_json_get_item (numbers, 2 * i));
      whole->points[i].y = rind_json_get_number (rind_json_get_item (numbers, 2 * i + 1));
    }
  return n_points >= 3 && is_within_limit (whole) ? g_steal_pointer (&whole) : NULL;
}

static void
apply_own_data (const RindJson *data, RindShape **first)
{
  gint64 depth = rind_json_get_integer (rind_json_get (data, "depth"), 0);

  if (rind_json_get_type (rind_json_get (data, "is_box")) == RIND_JSON_TRUE && (*first)->kind == RIND_SHAPE_POLYGON
      && (*first)->points->n_points == 4)
    {
      g_autoptr (RindShape) polygon = *first;

      *first = make_box (rind_ring_bounds (polygon->points));
    }
  (*first)->whole = make_whole (rind_json_get (data, "whole"));
  (*first)->depth = CLAMP (depth, G_MININT, G_MAXINT);
}

void
rind_coco_entry_read (RindCocoEntry *self, RindJsonReader *json, RindDataset *dataset)
{
  const double *bbox = self->bbox;
  const char *key;

  g_string_truncate (self->id, 0);
  g_string_truncate (self->image_id, 0);
  g_string_truncate (self->category_id, 0);
  g_ptr_array_set_size (self->shapes, 0);
  g_clear_pointer (&self->own_data, rind_json_unref);
  self->area = self->score = self->bbox[0] = self->bbox[1] = self->bbox[2] = self->bbox[3] = NAN;
  self->is_crowd = FALSE;

  for (rind_json_enter (json, RIND_JSON_OBJECT); (key = rind_json_next_key (json)) != NULL;)
    read_field (self, json, key, dataset);

  if (self->has_bad_runs)
    rind_json_reader_fail (json, _("the run lengths of annotation “%s” are damaged, or do not add up to their size"),
                                    self->id->str);
  if (self->image_id->len == 0 || self->category_id->len == 0)
    rind_json_reader_fail (json, _("annotation “%s” lacks its image_id or category_id"), self->id->str);

  if (self->shapes->len == 0 && !isnan (bbox[0]))
    g_ptr_array_add (self->shapes, make_box ((RindBox){ bbox[0], bbox[1], bbox[0] + bbox[2], bbox[1] + bbox[3] }));
  for (guint i = 0; i < self->shapes->len; i++)
    {
      const RindShape *shape = self->shapes->pdata[i];

      if (shape->points != NULL && !is_within_limit (shape->points))
        rind_json_reader_fail (json, _("annotation “%s” has a coordinate beyond the limit of %g"), self->id->str,
                                        RIND_LABELME_MAX_COORDINATE);
    }
  if (self->shapes->len > 0 && self->own_data != NULL)
    apply_own_data (self->own_data, (RindShape **) &self->shapes->pdata[0]);
}
