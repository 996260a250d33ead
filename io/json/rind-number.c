/* Exact decimal conversion. Coordinates take integer arithmetic; only extreme numbers go to the C library. */
#include "io/json/rind-number.h"

#include <math.h>
#include <string.h>

#define MAX_DIGITS 19 /* that a guint64 always holds */
#define MANTISSA_BITS 52
#define EXPONENT_BIAS 1023
#define EXACT_LIMIT ((guint64) 1 << 53) /* every integer below it is a double */

typedef unsigned __int128 Wide;

typedef union
{
  double value;
  guint64 bits;
} Double;

static const double powers_of_ten[MAX_DIGITS + 1] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                                      1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19 };

/* Appends the digits at TEXT to DIGITS, and returns their end. */
static inline const char *
scan_digits (const char *text, const char *end, guint64 *digits)
{
  for (; text < end && (guint) (*text - '0') <= 9; text++)
    *digits = *digits * 10 + (*text - '0');
  return text;
}

static inline const char *
skip_sign (const char *text, const char *end)
{
  return text + (text < end && (*text == '-' || *text == '+'));
}

/* The double nearest to DIGITS / 10^DECIMALS, where neither has more than MAX_DIGITS digits. */
static inline double
scale_down (guint64 digits, int decimals)
{
  if (digits < EXACT_LIMIT || decimals == 0)
    return (double) digits / powers_of_ten[decimals];

  /* Of a quotient of 62 or 63 bits, with the lowest set if anything remains, the conversion rounds correctly. */
  guint64 divisor = powers_of_ten[decimals];
  int shift = 62 + __builtin_clzll (digits) - __builtin_clzll (divisor);
  Wide dividend = (Wide) digits << shift;
  guint64 quotient = dividend / divisor;
  Double unshift = { .bits = (guint64) (EXPONENT_BIAS - shift) << MANTISSA_BITS };

  return (double) (gint64) (quotient | ((Wide) quotient * divisor != dividend)) * unshift.value;
}

/* EXPONENT is where the digits of TEXT end. */
static double
parse_in_general (const char *text, const char *exponent, const char *end)
{
  if (exponent < end)
    {
      const char *digits = skip_sign (exponent + 1, end);
      guint64 ignored = 0;

      if (g_ascii_tolower (*exponent) != 'e' || digits == end || scan_digits (digits, end, &ignored) != end)
        return NAN;
    }

  g_autofree char *terminated = g_strndup (text, end - text);
  double value = g_ascii_strtod (terminated, NULL);

  return isfinite (value) ? value : NAN;
}

double
rind_number_parse (const char *text, gsize length)
{
  const char *end = text + length, *start = skip_sign (text, end);
  guint64 digits = 0;
  const char *point = scan_digits (start, end, &digits);
  const char *fraction = point + (point < end && *point == '.');
  const char *rest = scan_digits (fraction, end, &digits);
  gsize n_digits = (point - start) + (rest - fraction);

  if (n_digits == 0)
    return NAN;
  if (rest != end || n_digits > MAX_DIGITS)
    return parse_in_general (text, rest, end);

  double value = scale_down (digits, rest - fraction);

  return *text == '-' ? -value : value;
}

gboolean
rind_number_parse_integer (const char *text, gsize length, gint64 *value)
{
  const char *end = text + length, *start = skip_sign (text, end);
  guint64 digits = 0;
  const char *rest = scan_digits (start, end, &digits);
  gsize n_digits = rest - start;

  if (rest < end && *rest == '.')
    for (rest++; rest < end && *rest == '0';)
      rest++;
  if (rest == end && n_digits > 0 && n_digits <= MAX_DIGITS && digits <= (guint64) G_MAXINT64 + (*text == '-'))
    {
      *value = *text == '-' ? -digits : digits;
      return TRUE;
    }

  double number = rind_number_parse (text, length);

  if (!(fabs (number) < EXACT_LIMIT) || number != trunc (number))
    return FALSE;
  *value = number;
  return TRUE;
}

static inline char *
format_digits (char *out, guint64 digits)
{
  char *end = out + 1;

  for (guint64 rest = digits; rest >= 10; rest /= 10)
    end++;
  for (char *place = end; place > out; digits /= 10)
    *--place = '0' + digits % 10;
  return end;
}

char *
rind_number_format_integer (char buffer[RIND_NUMBER_SIZE], gint64 value)
{
  *buffer = '-';
  return format_digits (buffer + (value < 0), value < 0 ? -(guint64) value : (guint64) value);
}

/* Steele and White's method: digits are written until they single out this double. FRACTION and MARGIN, the distance
 * within which a number reads back as it, are in units of 2^-64. */
static inline char *
format_fraction (char *out, guint64 fraction, guint64 margin)
{
  for (;;)
    {
      Wide tenfold = (Wide) fraction * 10;
      char digit = '0' + (char) (tenfold >> 64);

      fraction = tenfold;
      if (__builtin_mul_overflow (margin, 10, &margin) || fraction < margin || -fraction < margin)
        {
          *out = digit + (fraction >> 63);
          return out + 1;
        }
      *out++ = digit;
    }
}

char *
rind_number_format (char buffer[RIND_NUMBER_SIZE], double value)
{
  Double size = { .value = fabs (value) };

  if (size.value >= EXACT_LIMIT || (size.value < 0x1p-11 && size.value != 0))
    return strchr (g_ascii_dtostr (buffer, RIND_NUMBER_SIZE, value), '\0');

  gint64 whole = size.value;

  *buffer = '-';
  char *out = format_digits (buffer + (value < 0), whole);
  if (whole == size.value)
    return out;

  /* The last bit is worth 2^-64 shifted left by this much; the bits of the whole part drop off the top. */
  int shift = 64 - MANTISSA_BITS + (int) (size.bits >> MANTISSA_BITS) - EXPONENT_BIAS;
  guint64 mantissa = size.bits % (EXACT_LIMIT / 2) + EXACT_LIMIT / 2;

  *out = '.';
  return format_fraction (out + 1, mantissa << shift, (guint64) 1 << (shift - 1));
}
