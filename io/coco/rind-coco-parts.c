/* Parses a long list of results on all cores. The file is cut at commas that seem to lie between two results, and each
 * part is read as a list of its own. A wrong cut leaves the part before it unclosed, so it cannot pass unnoticed. After
 * any fault the file is read again in one piece, which also gives the message its line. */
#include "io/coco/rind-coco-file.h"

#include <glib/gi18n.h>
#include <unistd.h>

#define PART_SIZE (1 << 19)
#define REACH (PART_SIZE / 4) /* how far a cut is looked for */

static char *
skip_spaces (char *text)
{
  return text + strspn (text, " \t\r\n");
}

/* The comma of the first “}, {” in TEXT, or NULL. */
static char *
find_cut (char *text)
{
  while ((text = strchr (text, '}')) != NULL)
    {
      text = skip_spaces (text + 1);
      if (*text == ',' && *skip_spaces (text + 1) == '{')
        return text;
    }
  return NULL;
}

/* The last part runs to the end of the file, which is less than twice as far. */
static RindCocoFile *
read_part (int descriptor, int index, gboolean is_last, const char *path, RindReport *report)
{
  gsize wanted = PART_SIZE + (is_last ? PART_SIZE : REACH);
  g_autofree char *text = g_malloc (wanted + 1);
  gssize size = pread (descriptor, text, wanted, (gint64) index * PART_SIZE);

  if (size < PART_SIZE || (is_last && (gsize) size == wanted))
    return NULL;
  text[size] = '\0';

  char *first = index > 0 ? find_cut (text) : text, *last = is_last ? text + size - 1 : find_cut (text + PART_SIZE);

  if (first == NULL || last == NULL || first >= last)
    return NULL;
  if (index > 0)
    *first = '[';
  if (!is_last)
    *last = ']';

  g_autoptr (GBytes) bytes = g_bytes_new_static (first, last + 1 - first);
  g_autoptr (RindJsonReader) json = rind_json_reader_new (bytes, path);

  return rind_coco_file_read (json, path, report, NULL);
}

static gboolean
append_image (RindCocoImage *whole, RindCocoImage *part)
{
  GPtrArray *shapes = part->annotation->shapes;
  guint n_earlier = whole->annotation->shapes->len;

  for (guint i = 0; i < shapes->len && n_earlier > 0; i++)
    if (((RindShape *) shapes->pdata[i])->has_group)
      ((RindShape *) shapes->pdata[i])->group_id += n_earlier;
  g_ptr_array_extend_and_steal (whole->annotation->shapes, shapes);
  part->annotation->shapes = rind_shape_array_new ();

  if (whole->mask_id == NULL)
    {
      whole->mask_id = g_steal_pointer (&part->mask_id);
      whole->mask_width = part->mask_width;
      whole->mask_height = part->mask_height;
    }
  return part->mask_id == NULL || (whole->mask_width == part->mask_width && whole->mask_height == part->mask_height);
}

/* Returns FALSE unless that gives what reading on would have. */
static gboolean
append_part (RindCocoFile *whole, RindCocoFile *part)
{
  GHashTableIter iter;
  gpointer id, image;

  for (g_hash_table_iter_init (&iter, part->images); g_hash_table_iter_next (&iter, &id, &image);)
    if (!append_image (rind_coco_file_ensure_image (whole, id), image))
      return FALSE;
  for (g_hash_table_iter_init (&iter, part->categories); g_hash_table_iter_next (&iter, &id, NULL);)
    rind_coco_file_ensure_category (whole, id);
  whole->n_empty_entries += part->n_empty_entries;
  whole->entry->n_short_rings += part->entry->n_short_rings;
  return whole->results_have_boxes == part->results_have_boxes;
}

static RindCocoFile *
read_in_parts (const char *path, int n_parts, RindReport *report)
{
  int descriptor = rind_file_open (path, NULL, NULL);
  RindCocoFile *whole = NULL;
  gboolean is_sound = descriptor >= 0;
  g_autofree RindCocoFile **parts = g_new0 (RindCocoFile *, n_parts);

#pragma omp parallel for schedule(dynamic)
  for (int i = 0; i < n_parts; i++)
    if (g_atomic_int_get (&is_sound) && (parts[i] = read_part (descriptor, i, i == n_parts - 1, path, report)) == NULL)
      g_atomic_int_set (&is_sound, FALSE);
  if (descriptor >= 0)
    close (descriptor);

  whole = parts[0];
  for (int i = 1; i < n_parts; i++)
    {
      is_sound = is_sound && append_part (whole, parts[i]);
      g_clear_pointer (&parts[i], rind_coco_file_free);
    }
  if (!is_sound)
    g_clear_pointer (&whole, rind_coco_file_free);
  return whole;
}

RindCocoFile *
rind_coco_file_parse (const char *path, RindReport *report, GError **error)
{
  RindFileStamp stamp;
  g_autoptr (RindJsonReader) json = rind_json_reader_open (path, &stamp, error);
  RindCocoFile *self = NULL;

  if (json == NULL)
    return NULL;
  rind_report_begin (report, _("Reading labels"), 1);
  if (stamp.size / PART_SIZE > 1 && rind_json_peek (json) == RIND_JSON_ARRAY)
    self = read_in_parts (path, stamp.size / PART_SIZE, report);
  if (self == NULL)
    self = rind_coco_file_read (json, path, report, error);
  rind_report_advance (report, self != NULL);
  return self;
}
