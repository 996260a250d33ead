/* RFC 4180, with line feeds. */
#include "io/datasets/rind-csv.h"

#include <math.h>

#include "io/json/rind-number.h"

void
rind_csv_add_text (GString *csv, const char *text)
{
  g_autoptr (GString) field = g_string_new (NULL);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  g_string_printf (field, "%s%s", strspn (valid, "=+-@\t\r") > 0 ? "'" : "", valid);
  g_string_replace (field, "\"", "\"\"", 0);
  g_string_append_printf (csv, strpbrk (valid, "\",;\t\r\n") != NULL ? "\"%s\"," : "%s,", field->str);
}

void
rind_csv_add_number (GString *csv, double value, int n_decimals)
{
  double steps = pow (10, n_decimals), rounded = round (value * steps) / steps;
  char digits[RIND_NUMBER_SIZE];

  if (isfinite (rounded))
    g_string_append_len (csv, digits, rind_number_format (digits, rounded) - digits);
  g_string_append_c (csv, ',');
}

void
rind_csv_end_row (GString *csv)
{
  csv->str[csv->len - 1] = '\n';
}
