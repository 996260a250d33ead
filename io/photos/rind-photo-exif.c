/* Finds a photo's EXIF data, and reads from it how the camera was held and when. */
#include "io/photos/rind-photo-codec.h"

#include <libexif/exif-data.h>

#define PREFIX "Exif\0" /* and the string's own nul */
#define MAX_SIZE 0xfff0 /* libexif reads no further */

G_DEFINE_AUTOPTR_CLEANUP_FUNC (ExifData, exif_data_unref)

static char *
dup_text (ExifData *exif, ExifTag tag)
{
  const ExifEntry *entry = exif_content_get_entry (exif->ifd[EXIF_IFD_EXIF], tag);

  return entry != NULL && entry->data != NULL ? g_strndup ((const char *) entry->data, entry->size) : g_strdup ("");
}

static void
read_capture_time (RindPhotoFile *file, ExifData *exif)
{
  g_autofree char *text = dup_text (exif, EXIF_TAG_DATE_TIME_ORIGINAL);
  g_autofree char *digits = dup_text (exif, EXIF_TAG_SUB_SEC_TIME_ORIGINAL);
  g_autofree char *fraction = g_strconcat ("0.", digits, NULL);
  struct tm moment = { 0 };

  if (strptime (text, "%Y:%m:%d %H:%M:%S", &moment) != NULL)
    file->capture_time = timegm (&moment) + g_ascii_strtod (fraction, NULL);
}

/* 0 if the tag is absent. */
static int
get_number (ExifData *exif, ExifTag tag)
{
  const ExifEntry *entry = exif_content_get_entry (exif->ifd[EXIF_IFD_0], tag);

  if (entry != NULL && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
    return exif_get_short (entry->data, exif_data_get_byte_order (exif));
  if (entry != NULL && entry->format == EXIF_FORMAT_LONG && entry->size >= 4)
    return MIN (exif_get_long (entry->data, exif_data_get_byte_order (exif)), G_MAXINT);
  return 0;
}

static ExifData *
parse (RindPhotoFile *file, const guint8 *data, gsize size)
{
  g_autoptr (GByteArray) prefixed = g_byte_array_new ();
  ExifData *exif = exif_data_new ();

  if (size < sizeof PREFIX || memcmp (data, PREFIX, sizeof PREFIX) != 0)
    g_byte_array_append (prefixed, (const guint8 *) PREFIX, sizeof PREFIX);
  g_byte_array_append (prefixed, data, size);
  exif_data_unset_option (exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION); /* which would invent missing tags */
  exif_data_load_data (exif, prefixed->data, prefixed->len);

  int orientation = get_number (exif, EXIF_TAG_ORIENTATION);

  if (orientation >= 1 && orientation <= 8)
    file->orientation = orientation;
  read_capture_time (file, exif);
  return exif;
}

void
rind_photo_file_read_exif (RindPhotoFile *file, const guint8 *data, gsize size)
{
  exif_data_unref (parse (file, data, size));
}

/* PNG and WebP files are both chains of chunks, each headed by its size and a type of four letters. */
typedef struct
{
  const char *exif_type;
  int first_offset, type_offset, size_offset;
  ExifByteOrder order;
  int trailer_size, alignment;
} ChunkLayout;

static void
find_exif_chunk (RindPhotoFile *file, const ChunkLayout *layout)
{
  guint8 head[8];

  for (gint64 at = layout->first_offset; fseeko (file->stream, at, SEEK_SET) == 0
                                         && fread (head, sizeof head, 1, file->stream) == 1
                                         && g_ascii_isalpha (head[layout->type_offset]);)
    {
      gint64 size = exif_get_long (head + layout->size_offset, layout->order);

      if (memcmp (head + layout->type_offset, layout->exif_type, 4) == 0)
        {
          g_autofree guint8 *data = g_malloc (MAX_SIZE);

          rind_photo_file_read_exif (file, data, fread (data, 1, MIN (size, MAX_SIZE), file->stream));
          return;
        }
      at += (gint64) sizeof head + size + size % layout->alignment + layout->trailer_size;
    }
}

/* libpng gives a chunk that follows the pixels, where ImageMagick puts this one, only after decoding them all. */
void
rind_photo_file_find_png_exif (RindPhotoFile *file)
{
  static const ChunkLayout png = {
    "eXIf", .first_offset = 8, .type_offset = 4, .order = EXIF_BYTE_ORDER_MOTOROLA, .trailer_size = 4, .alignment = 1
  };

  find_exif_chunk (file, &png);
}

void
rind_photo_file_find_webp_exif (RindPhotoFile *file)
{
  static const ChunkLayout riff = { "EXIF", .first_offset = 12, .size_offset = 4, .order = EXIF_BYTE_ORDER_INTEL,
                                    .alignment = 2 };

  find_exif_chunk (file, &riff);
}

/* EXIF data is itself a TIFF file, but a real one keeps its directory of tags beyond libexif's reach. Moved up behind
 * the header, the directory still gives the values that it holds in place, such as the size and orientation. */
void
rind_photo_file_read_tiff_tags (RindPhotoFile *file)
{
  const int header_size = 8;
  guint8 data[2048];

  if (fseeko (file->stream, 0, SEEK_SET) != 0 || fread (data, header_size, 1, file->stream) != 1)
    return;

  ExifByteOrder order = data[0] == 'I' ? EXIF_BYTE_ORDER_INTEL : EXIF_BYTE_ORDER_MOTOROLA;

  if (fseeko (file->stream, exif_get_long (data + 4, order), SEEK_SET) != 0)
    return;
  exif_set_long (data + 4, order, header_size);

  gsize size = header_size + fread (data + header_size, 1, sizeof data - header_size, file->stream);
  g_autoptr (ExifData) exif = parse (file, data, size);

  file->width = get_number (exif, EXIF_TAG_IMAGE_WIDTH);
  file->height = get_number (exif, EXIF_TAG_IMAGE_LENGTH);
}
