/* Each value is cut into groups of five bits, lowest first, one to a character. From the fourth run on, the value is
 * the difference from the run two places back. */
#include "io/coco/rind-rle.h"

#define FIRST_CHARACTER '0'
#define GROUP_BITS 5
#define GROUP_MASK 0x1f
#define SIGN_BIT 0x10
#define MORE_BIT 0x20
#define MAX_BITS 35 /* seven groups hold any difference of two runs */

/* Whether a value goes on is as good as random, so the loop has no branch on it: each character writes its value so
 * far, and the last one's stays. */
gboolean
rind_rle_decode (const char *text, gsize length, GArray *runs)
{
  guint32 *values = (guint32 *) (void *) g_array_set_size (runs, length)->data;
  guint64 bits = 0, n_values = 0, n_bits = 0, faults = 0;

  for (gsize i = 0; i < length; i++)
    {
      guint64 group = (guchar) (text[i] - FIRST_CHARACTER), is_last = (group & MORE_BIT) == 0;

      bits += (group & GROUP_MASK) << n_bits % 64;
      values[n_values] = bits - ((group & SIGN_BIT) << 1 << n_bits % 64);
      n_values += is_last;
      bits &= is_last - 1;
      n_bits = (n_bits + GROUP_BITS) & (is_last - 1);
      faults |= group | (n_bits + 64 - MAX_BITS);
    }
  for (guint i = 3; i < n_values; i++)
    values[i] += values[i - 2];
  g_array_set_size (runs, n_values);
  return faults < 64 && n_bits == 0;
}

void
rind_rle_encode (const RindMask *mask, GString *text)
{
  for (int i = 0; i < mask->n_runs; i++)
    {
      gint64 value = (gint64) mask->runs[i] - (i > 2 ? mask->runs[i - 2] : 0);
      gboolean has_more;

      do
        {
          int group = value & GROUP_MASK;

          value >>= GROUP_BITS;
          has_more = value != (group & SIGN_BIT ? -1 : 0);
          g_string_append_c (text, FIRST_CHARACTER + group + (has_more ? MORE_BIT : 0));
        }
      while (has_more);
    }
}

RindMask *
rind_rle_dup_mask (const GArray *runs, int width, int height)
{
  const guint32 *values = (const guint32 *) (void *) runs->data;
  gint64 total = 0;

  for (guint i = 0; i < runs->len; i++)
    total += values[i];
  if (width <= 0 || height <= 0 || total != (gint64) width * height)
    return NULL;
  return rind_mask_new (width, height, values, runs->len);
}
