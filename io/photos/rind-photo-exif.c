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

static void
read_orientation (RindPhotoFile *file, ExifData *exif)
{
  const ExifEntry *entry = exif_content_get_entry (exif->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  ExifByteOrder order = exif_data_get_byte_order (exif);
  guint orientation = 0;

  if (entry != NULL && entry->format == EXIF_FORMAT_SHORT && entry->size >= 2)
    orientation = exif_get_short (entry->data, order);
  else if (entry != NULL && entry->format == EXIF_FORMAT_LONG && entry->size >= 4) /* wrong, but some phones do it */
    orientation = exif_get_long (entry->data, order);
  if (orientation >= 1 && orientation <= 8)
    file->orientation = orientation;
}

void
rind_photo_file_read_exif (RindPhotoFile *file, const guint8 *data, gsize size)
{
  g_autoptr (GByteArray) prefixed = g_byte_array_new ();
  g_autoptr (ExifData) exif = exif_data_new ();

  if (size < sizeof PREFIX || memcmp (data, PREFIX, sizeof PREFIX) != 0)
    g_byte_array_append (prefixed, (const guint8 *) PREFIX, sizeof PREFIX);
  g_byte_array_append (prefixed, data, size);
  exif_data_unset_option (exif, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION); /* which would invent missing tags */
  exif_data_load_data (exif, prefixed->data, prefixed->len);
  read_orientation (file, exif);
  read_capture_time (file, exif);
}

static void
read_chunk (RindPhotoFile *file, gsize size)
{
  g_autofree guint8 *data = g_malloc (MAX_SIZE);

  rind_photo_file_read_exif (file, data, fread (data, 1, MIN (size, MAX_SIZE), file->stream));
}

/* libpng gives a chunk that follows the pixels, where ImageMagick puts this one, only after decoding them all. */
void
rind_photo_file_find_png_exif (RindPhotoFile *file)
{
  const int signature_size = 8, checksum_size = 4;
  struct
  {
    guint32 size;
    char type[4];
  } chunk;

  for (gint64 at = signature_size;
       fseeko (file->stream, at, SEEK_SET) == 0 && fread (&chunk, sizeof chunk, 1, file->stream) == 1;
       at += sizeof chunk + GUINT32_FROM_BE (chunk.size) + checksum_size)
    if (memcmp (chunk.type, "eXIf", 4) == 0)
      {
        read_chunk (file, GUINT32_FROM_BE (chunk.size));
        break;
      }
    else if (!g_ascii_isalpha (chunk.type[0]))
      break;
}

void
rind_photo_file_find_webp_exif (RindPhotoFile *file)
{
  const int signature_size = 12;
  struct
  {
    char type[4];
    guint32 size; /* without the byte that pads it to an even number */
  } chunk;

  for (gint64 at = signature_size;
       fseeko (file->stream, at, SEEK_SET) == 0 && fread (&chunk, sizeof chunk, 1, file->stream) == 1;
       at += (sizeof chunk + GUINT32_FROM_LE (chunk.size) + 1) & ~1UL)
    if (memcmp (chunk.type, "EXIF", 4) == 0)
      {
        read_chunk (file, GUINT32_FROM_LE (chunk.size));
        break;
      }
    else if (!g_ascii_isalpha (chunk.type[0]))
      break;
}

/* EXIF data is itself a TIFF file, but a real one keeps its directory of tags beyond libexif's reach. Moved up behind
 * the header, the directory still gives the values that it holds in place, of which the orientation is one. */
void
rind_photo_file_find_tiff_exif (RindPhotoFile *file)
{
  const int header_size = 8;
  guint8 data[2048];

  if (fseeko (file->stream, 0, SEEK_SET) != 0 || fread (data, header_size, 1, file->stream) != 1)
    return;

  ExifByteOrder order = data[0] == 'I' ? EXIF_BYTE_ORDER_INTEL : EXIF_BYTE_ORDER_MOTOROLA;

  if (fseeko (file->stream, exif_get_long (data + 4, order), SEEK_SET) != 0)
    return;
  exif_set_long (data + 4, order, header_size);
  rind_photo_file_read_exif (file, data,
                             header_size + fread (data + header_size, 1, sizeof data - header_size, file->stream));
}
