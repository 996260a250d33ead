/* Decimal conversion against the C library's. */
#include <math.h>

#include "io/json/rind-number.h"
#include "tests/support/rind-test.h"

#define N_TRIALS 200000

static double
parse (const char *text)
{
  return rind_number_parse (text, strlen (text));
}

static void
test_parse_is_exact (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (int i = 0; i < N_TRIALS; i++)
    {
      char text[32] = "-";
      int length = g_rand_int_range (random, 3, 24);

      for (int k = g_rand_boolean (random); k < length; k++)
        text[k] = '0' + g_rand_int_range (random, 0, 10);
      text[g_rand_int_range (random, 2, length + 1)] = '.';
      g_assert_cmpfloat (parse (text), ==, g_ascii_strtod (text, NULL));
    }

  /* Half way between two doubles, and just past it. */
  g_assert_cmpfloat (parse ("9007199254740993"), ==, 9007199254740992.0);
  g_assert_cmpfloat (parse ("9007199254740993.001"), ==, 9007199254740994.0);
  g_assert_cmpfloat (parse ("5e-01"), ==, 0.5);
}

static void
test_parse_refuses (void)
{
  const char *const texts[] = { "", "-", ".", "1,5", "1e", "1e+", "nan", "inf", "0x10", "1e999", "1 ", "1.2.3" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    g_assert_true (isnan (parse (texts[i])));
}

static void
test_integers (void)
{
  const char *const refused[] = { "1.5", "9223372036854775808", "18446744073709551617", "1e30", "", "a" };
  const char *const texts[] = { "480.0", "4.8e2", "9007199254740993", "-9223372036854775808" };
  const char *const written[] = { "480", "480", "9007199254740993", "-9223372036854775808" };
  char buffer[RIND_NUMBER_SIZE];
  gint64 value;

  for (gsize i = 0; i < G_N_ELEMENTS (refused); i++)
    g_assert_false (rind_number_parse_integer (refused[i], strlen (refused[i]), &value));
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_assert_true (rind_number_parse_integer (texts[i], strlen (texts[i]), &value));
      *rind_number_format_integer (buffer, value) = '\0';
      g_assert_cmpstr (buffer, ==, written[i]);
    }
}

static void
test_format_reads_back (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  char buffer[RIND_NUMBER_SIZE];

  for (int i = 0; i < N_TRIALS; i++)
    {
      double mantissa = i % 50 == 0 ? 1 : i % 50 == 1 ? nextafter (1, 0) : g_rand_double_range (random, -1, 1);
      double value = ldexp (mantissa, g_rand_int_range (random, -20, 60));

      *rind_number_format (buffer, value) = '\0';
      g_assert_cmpfloat (g_ascii_strtod (buffer, NULL), ==, value);
    }
}

static void
test_format_is_short (void)
{
  char buffer[RIND_NUMBER_SIZE], expected[RIND_NUMBER_SIZE];

  for (int hundredths = -1000; hundredths < 700000; hundredths += 7)
    {
      *rind_number_format (buffer, hundredths / 100.0) = '\0';
      g_assert_cmpstr (buffer, ==, g_ascii_formatd (expected, sizeof expected, "%.10g", hundredths / 100.0));
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/number/parse-is-exact", test_parse_is_exact);
  g_test_add_func ("/number/parse-refuses", test_parse_refuses);
  g_test_add_func ("/number/integers", test_integers);
  g_test_add_func ("/number/format-reads-back", test_format_reads_back);
  g_test_add_func ("/number/format-is-short", test_format_is_short);
  return g_test_run ();
}
