/* Writing a LabelMe file. */
#include "io/labelme/rind-labelme.h"

#include "io/labelme/rind-labelme-own.h"
#include "io/labelme/rind-labelme-shape.h"

#define LABELME_VERSION "5.4.1" /* the first with all the keys that are written */
#define INDENTED_DEPTH 3        /* a line for each key of a shape */

char *
rind_labelme_dup_named_photo (const RindAnnotation *annotation, const char *path)
{
  const char *as_read = rind_json_get_string (rind_json_get (annotation->extra, "imagePath"));
  g_autofree char *folder = g_path_get_dirname (path);

  return as_read == NULL || g_path_is_absolute (as_read) ? g_strdup (as_read)
                                                         : g_build_filename (folder, as_read, NULL);
}

/* The path that was read stays for as long as LabelMe can use it. */
static char *
dup_image_path (const RindAnnotation *annotation, const char *path)
{
  const char *as_read = rind_json_get_string (rind_json_get (annotation->extra, "imagePath"));
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *named = rind_labelme_dup_named_photo (annotation, path);

  if (annotation->photo_path == NULL)
    return as_read != NULL ? g_strdup (as_read)
                           : g_path_get_basename (annotation->name != NULL ? annotation->name : "");
  if (as_read != NULL && (annotation->photo_data != NULL || rind_file_is_same (named, annotation->photo_path)))
    return g_strdup (as_read);
  return rind_file_dup_relative_path (annotation->photo_path, folder);
}

static char *
dup_image_data (GBytes *photo)
{
  return photo != NULL ? g_base64_encode (g_bytes_get_data (photo, NULL), g_bytes_get_size (photo)) : NULL;
}

GBytes *
rind_labelme_serialize (const RindAnnotation *annotation, const char *path)
{
  static const char *const written[] = { "version",     "flags",      "shapes", "imagePath", "imageData",
                                         "imageHeight", "imageWidth", "rind",   NULL };
  g_autoptr (RindJsonWriter) writer = rind_json_writer_new (INDENTED_DEPTH);
  g_autoptr (GHashTable) flags = rind_flags_copy (annotation->flags);
  g_autofree char *image_path = dup_image_path (annotation, path);
  g_autofree char *image_data = dup_image_data (annotation->photo_data);
  const char *version = rind_json_get_text (rind_json_get (annotation->extra, "version"), NULL);

  rind_flags_set (&flags, RIND_LABELME_CHECKED, annotation->is_checked);
  rind_json_begin_object (writer, NULL);
  rind_json_write_string (writer, "version", version != NULL ? version : LABELME_VERSION);
  rind_labelme_write_flags (writer, flags, annotation->extra);
  rind_labelme_write_shapes (writer, annotation);
  rind_json_write_string (writer, "imagePath", image_path);
  rind_json_write_string (writer, "imageData", image_data);
  rind_json_write_integer (writer, "imageHeight", annotation->height);
  rind_json_write_integer (writer, "imageWidth", annotation->width);
  rind_labelme_write_rest (writer, annotation->extra, written);
  rind_labelme_write_own_of_file (writer, annotation);
  rind_json_end_object (writer);
  return rind_json_writer_steal_bytes (writer);
}

static gboolean
check_not_newer (const char *path, GError **error)
{
  g_autoptr (RindJson) own = rind_json_read_member (path, "rind");

  if (rind_labelme_check_version (own, error))
    return TRUE;

  g_autofree char *name = g_filename_display_name (path);

  g_prefix_error (error, "%s: ", name);
  return FALSE;
}

gboolean
rind_labelme_write (const RindAnnotation *annotation, const char *path, const RindFileStamp *expected,
                    RindFileStamp *written, GError **error)
{
  if ((expected == NULL || expected->exists) && !check_not_newer (path, error))
    return FALSE;

  g_autoptr (GBytes) content = rind_labelme_serialize (annotation, path);

  return rind_file_make_parents (path, error)
         && rind_file_replace (path, g_bytes_get_data (content, NULL), g_bytes_get_size (content), expected, written,
                               error);
}
