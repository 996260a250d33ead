/* Reading many LabelMe files at once. */
#include "io/labelme/rind-labelme-dataset.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "io/labelme/rind-labelme.h"
#include "io/rind-names.h"

#define MAX_EMBEDDED_IN_MEMORY (256 << 20)

typedef struct
{
  const char *folder;
  const RindReadOptions *options;
  RindLabelmeIndex *index;
  RindReport *report;
  gsize *embedded_size; /* of the photos inside the files read so far */
} Reading;

/* LabelMe 5 embeds each photo by default, so a folder's labels can be larger than memory. The pages of a mapped file
 * can be dropped; this one has no name and goes with its mapping. Without room for it the photo stays in memory. */
static void
move_to_disk (GBytes **photo)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "rind", "embedded-XXXXXX", NULL);
  int descriptor = rind_file_make_parents (path, NULL) ? g_mkstemp (path) : -1;
  gssize size = g_bytes_get_size (*photo);

  if (descriptor < 0)
    return;
  g_unlink (path);

  gboolean is_written = write (descriptor, g_bytes_get_data (*photo, NULL), size) == size;
  g_autoptr (GMappedFile) mapped = is_written ? g_mapped_file_new_from_fd (descriptor, FALSE, NULL) : NULL;

  close (descriptor);
  if (mapped != NULL)
    {
      g_bytes_unref (*photo);
      *photo = g_mapped_file_get_bytes (mapped);
    }
}

/* NAME is the file's path below the folder. The photos' folder may have the same sub-folders, or none. */
static RindAnnotation *
read_file (const Reading *reading, const char *name, GError **error)
{
  g_autofree char *path = g_build_filename (reading->folder, name, NULL);
  g_autofree char *subfolder = g_path_get_dirname (name);
  gboolean is_below = !g_str_equal (subfolder, ".");
  const char *images_dir = reading->options->images_dir;
  g_autofree char *mirrored = is_below && images_dir != NULL ? g_build_filename (images_dir, subfolder, NULL) : NULL;
  RindLabelmeOptions options = {
    .images_dir = mirrored != NULL && g_file_test (mirrored, G_FILE_TEST_IS_DIR) ? mirrored : images_dir,
    .needs_no_photo = reading->options->needs_no_photos,
    .index = reading->index,
  };
  RindAnnotation *annotation = rind_labelme_read (path, &options, NULL, error);

  if (annotation != NULL && annotation->photo_data != NULL
      && g_atomic_pointer_add (reading->embedded_size, g_bytes_get_size (annotation->photo_data))
             > MAX_EMBEDDED_IN_MEMORY)
    move_to_disk (&annotation->photo_data);
  if (annotation != NULL && is_below)
    {
      g_autofree char *photo_name = annotation->name;

      annotation->name = g_build_filename (subfolder, photo_name, NULL);
    }
  return annotation;
}

static RindAnnotation *
read_or_report (const Reading *reading, const char *name)
{
  g_autoptr (GError) error = NULL;
  RindAnnotation *annotation =
      rind_report_is_cancelled (reading->report, NULL) ? NULL : read_file (reading, name, &error);

  if (error != NULL && error->code == RIND_LABELME_ERROR_FOREIGN)
    rind_report_message (reading->report, RIND_SEVERITY_DETAIL, "%s", error->message);
  else if (error != NULL)
    rind_report_failure (reading->report, error);
  rind_report_advance (reading->report, 1);
  return annotation;
}

/* How well a file's name fits the photo that it leads to. */
static gboolean
is_named_after (const char *name, const RindAnnotation *annotation)
{
  gsize stem = rind_name_get_extension (name) - name;

  return g_ascii_strncasecmp (name, annotation->name, stem) == 0
         && (annotation->name[stem] == '.' || annotation->name[stem] == '\0');
}

static void
report_twin (const Reading *reading, const char *name, const char *other, const RindAnnotation *annotation)
{
  g_autofree char *path = g_build_filename (reading->folder, name, NULL);
  g_autofree char *message = g_strdup_printf (
      _("%s: left out, because its imagePath leads to %s, whose labels are in %s"), path, annotation->name, other);
  g_autofree char *valid = g_utf8_make_valid (message, -1);

  rind_report_message (reading->report, RIND_SEVERITY_FAILURE, "%s", valid);
}

/* A copy of a label file still names the first one's photo. The file that is named after the photo keeps it. */
static void
drop_twins (const Reading *reading, const GPtrArray *names, RindAnnotation **annotations)
{
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < names->len; i++)
    if (annotations[i] != NULL && annotations[i]->photo_data == NULL && annotations[i]->photo_path != NULL
        && is_named_after (names->pdata[i], annotations[i]))
      g_hash_table_insert (owners, annotations[i]->photo_path, names->pdata[i]);
  for (guint i = 0; i < names->len; i++)
    if (annotations[i] != NULL && annotations[i]->photo_data == NULL && annotations[i]->photo_path != NULL)
      {
        const char *owner = g_hash_table_lookup (owners, annotations[i]->photo_path);

        if (owner != NULL && !is_named_after (names->pdata[i], annotations[i]))
          {
            report_twin (reading, names->pdata[i], owner, annotations[i]);
            g_clear_pointer (&annotations[i], rind_annotation_unref);
          }
      }
}

static gboolean
read_folder (const Reading *reading, RindDataset *dataset, GError **error)
{
  g_autoptr (GPtrArray) names =
      rind_labelme_list (reading->folder, rind_report_get_cancellable (reading->report), error);

  if (names == NULL)
    return FALSE;

  g_autofree RindAnnotation **annotations = g_new0 (RindAnnotation *, names->len);

  rind_report_begin (reading->report, _("Reading labels"), names->len);
#pragma omp parallel for schedule(dynamic) if (names->len > 1)
  for (guint i = 0; i < names->len; i++)
    annotations[i] = read_or_report (reading, names->pdata[i]);

  drop_twins (reading, names, annotations);
  for (guint i = 0; i < names->len; i++)
    if (annotations[i] != NULL)
      g_ptr_array_add (dataset->annotations, annotations[i]);
  return !rind_report_is_cancelled (reading->report, error);
}

RindDataset *
rind_labelme_read_dataset (const char *source, const RindReadOptions *options, RindReport *report, GError **error)
{
  g_autoptr (RindDataset) dataset = rind_dataset_new ();
  g_autoptr (RindLabelmeIndex) index = rind_labelme_index_new ();
  Reading reading = { source, options, index, report, &(gsize){ 0 } };

  dataset->format = RIND_FORMAT_LABELME;
  if (!g_file_test (source, G_FILE_TEST_IS_DIR))
    {
      g_autofree char *folder = g_path_get_dirname (source), *name = g_path_get_basename (source);

      reading.folder = folder;
      RindAnnotation *annotation = read_file (&reading, name, error);
      if (annotation == NULL)
        return NULL;
      g_ptr_array_add (dataset->annotations, annotation);
    }
  else if (!read_folder (&reading, dataset, error))
    return NULL;
  rind_dataset_complete_labels (dataset);
  return g_steal_pointer (&dataset);
}
