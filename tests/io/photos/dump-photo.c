/* Prints a photo as Rind reads it, as a PPM file with the capture time in a comment, for comparing with other readers.
 */
#include <stdio.h>

#include "io/photos/rind-photo.h"

static int least_side, width, height, level;
static RindRegion region;
static gboolean is_embedded;

static const GOptionEntry entries[] = {
  { "least-side", 0, 0, G_OPTION_ARG_INT, &least_side, "Decode no smaller than this", NULL },
  { "embedded", 0, 0, G_OPTION_ARG_NONE, &is_embedded, "Decode from memory", NULL },
  { "width", 0, 0, G_OPTION_ARG_INT, &width, "Resize to this width", NULL },
  { "height", 0, 0, G_OPTION_ARG_INT, &height, "and this height", NULL },
  { "level", 0, 0, G_OPTION_ARG_INT, &level, "Decode a region of this level", NULL },
  { "left", 0, 0, G_OPTION_ARG_INT, &region.x, "from this column", NULL },
  { "top", 0, 0, G_OPTION_ARG_INT, &region.y, "and this row", NULL },
  { "side", 0, 0, G_OPTION_ARG_INT, &region.width, "as a square of this side", NULL },
  G_OPTION_ENTRY_NULL,
};

static RindImage *
load (const char *path, GError **error)
{
  region.height = region.width;
  if (region.width > 0)
    return rind_photo_load_region (path, level, region, NULL, error);
  if (!is_embedded)
    return rind_photo_load (path, least_side, NULL, NULL, error);

  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GBytes) bytes = g_file_load_bytes (file, NULL, NULL, error);

  return bytes != NULL ? rind_photo_load_bytes (bytes, path, least_side, NULL, NULL, error) : NULL;
}

int
main (int argc, char **argv)
{
  g_autoptr (GOptionContext) options = g_option_context_new ("PHOTO");
  g_autoptr (GError) error = NULL;

  g_option_context_add_main_entries (options, entries, NULL);
  if (!g_option_context_parse (options, &argc, &argv, NULL) || argc != 2)
    return 2;

  g_autoptr (RindImage) image = load (argv[1], &error);

  if (image == NULL)
    {
      fprintf (stderr, "%s\n", error->message);
      return 1;
    }

  g_autoptr (RindImage) resized = width > 0 ? rind_image_resize (image, width, height) : rind_image_ref (image);

  printf ("P6\n# %.3f\n%d %d\n255\n", rind_photo_read_capture_time (argv[1]), resized->width, resized->height);
  return fwrite (resized->pixels, 3 * resized->width, resized->height, stdout) != (size_t) resized->height;
}
