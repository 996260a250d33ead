/* No header may upset the model reader, and whatever it accepts as safetensors survives being written again. */
#include "io/models/rind-model-file.h"
#include "io/models/rind-safetensors.h"

#define DATA_SIZE 4096

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static void
check (GBytes *bytes)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RindModel) model = rind_model_parse (bytes, &error);
  g_autoptr (RindSafetensors) file = rind_safetensors_parse (bytes, NULL);

  g_assert_true ((model == NULL) != (error == NULL));
  if (file == NULL)
    return;

  g_autoptr (GBytes) written = rind_safetensors_dup_bytes (file);
  g_autoptr (RindSafetensors) again = rind_safetensors_parse (written, NULL);

  g_assert_nonnull (again);
  g_assert_cmpuint (g_hash_table_size (again->arrays), ==, g_hash_table_size (file->arrays));
}

/* The input is tried as a whole file, and as a header of the right length, which mutations seldom keep. */
int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  static const guint8 zeros[DATA_SIZE];
  guint64 header_size = GUINT64_TO_LE (size);
  GByteArray *file = g_byte_array_append (g_byte_array_new (), (guint8 *) &header_size, sizeof header_size);
  g_autoptr (GBytes) raw = g_bytes_new_static (data, size);
  g_autoptr (GBytes) framed =
      g_byte_array_free_to_bytes (g_byte_array_append (g_byte_array_append (file, data, size), zeros, DATA_SIZE));

  check (raw);
  check (framed);
  return 0;
}
