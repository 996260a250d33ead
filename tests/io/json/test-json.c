/* JSON survives reading and writing wherever the chunks fall, and faults name their line and cause. */
#include <stdio.h>

#include "io/json/rind-json-reader.h"
#include "io/json/rind-json-writer.h"
#include "tests/support/rind-test.h"

static GString *
rewrite (const char *text, int indented_depth)
{
  g_autofree char *path = rind_test_write ("a.json", text);
  g_autoptr (RindJsonReader) reader = rind_json_reader_open (path, NULL, NULL);
  g_autoptr (RindJson) json = rind_json_read_tree (reader);
  g_autoptr (RindJsonWriter) writer = rind_json_writer_new (indented_depth);
  g_autoptr (GError) error = NULL;

  g_assert_no_errno (remove (path));
  rind_json_reader_finish (reader, &error);
  g_assert_no_error (error);
  rind_json_write_tree (writer, NULL, json);
  return g_string_new (writer->text->str);
}

static void
test_keeps_text (void)
{
  g_autoptr (GString) text = rewrite (
      "\xef\xbb\xbf{\"z\": [9007199254740993, 1.0, 1e-07],\r\n\"a\": \"\\u00e9\\u0000\\\"\\ud83c\\udf53\", \"e\": {}}",
      1);

  g_assert_cmpstr (text->str, ==,
                   "{\n  \"z\": [9007199254740993,1.0,1e-07],\n  \"a\": \"é\\u0000\\\"🍓\",\n  \"e\": {}\n}\n");
}

static void
write_random (RindJsonWriter *writer, const char *key, GRand *random, int depth)
{
  static const char *const pieces[] = { "a", "草莓", "\\", "\"", "\n", "\t", "🍓", "base64" };
  g_autoptr (GString) text = g_string_new (NULL);
  int kind = g_rand_int_range (random, depth < 2 ? 3 : 0, depth < 5 ? 5 : 3);

  for (int n = g_rand_int_range (random, 0, g_rand_double (random) < 0.002 ? 30000 : 6); n > 0; n--)
    g_string_append (text, pieces[g_rand_int_range (random, 0, G_N_ELEMENTS (pieces))]);
  if (kind == 0)
    rind_json_write_number (writer, key, g_rand_double_range (random, -1e4, 1e4));
  else if (kind == 1)
    rind_json_write_string (writer, key, text->str);
  else if (kind == 2)
    rind_json_write_boolean (writer, key, g_rand_boolean (random));
  else
    {
      (kind == 3 ? rind_json_begin_array : rind_json_begin_object) (writer, key);
      for (int n = g_rand_int_range (random, 0, 16); n > 0; n--)
        write_random (writer, kind == 3 ? NULL : text->str, random, depth + 1);
      (kind == 3 ? rind_json_end_array : rind_json_end_object) (writer);
    }
}

static void
test_random_documents (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (int i = 0; i < 40; i++)
    {
      g_autoptr (RindJsonWriter) writer = rind_json_writer_new (i % 4);

      write_random (writer, NULL, random, 0);

      g_autoptr (GString) again = rewrite (writer->text->str, i % 4);

      g_assert_true (g_string_equal (again, writer->text));
    }
}

static void
assert_refused (const char *text, gsize length, const char *mention)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, length);
  g_autoptr (GError) error = NULL;

  g_assert_null (rind_json_parse (bytes, "a b.json", &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA);
  rind_assert_mentions (error->message, "a b.json");
  rind_assert_mentions (error->message, mention);
}

static void
test_faults (void)
{
  static const char *const cases[][2] = {
    { "", "empty" },
    { "{\"a\": [1,", "ends before" },
    { "{\n\"a\":\n NaN}", "line 3: not valid JSON: NaN" },
    { "[1]\n[2]", "line 2" },
    { "[\"\xb2\xdd\xdd\xae\"]", "iconv -f GBK -t UTF-8 'a b.json'" },
    { "[\"\xd5\x5c\", \"b\"]", "not UTF-8" },
    { "[\"\xd5\x5cq\"]", "not UTF-8" },
  };
  g_autofree char *deep = g_strnfill (100000, '['), *blank = g_strnfill (50000, '\n');
  g_autofree char *late = g_strconcat ("[1,", blank, "x]", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (cases[i][0], strlen (cases[i][0]), cases[i][1]);
  assert_refused ("\xff\xfe[\0]\0", 6, "iconv -f UTF-16");
  assert_refused (deep, strlen (deep), "nested deeper");
  assert_refused (late, strlen (late), "line 50001");
}

static void
test_wrong_type_sticks (void)
{
  static const char text[] = "{\"skipped\": [{\"a\": []}],\n\"xs\": [1, 2,\n\"3\", 4], \"later\": 5}";
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (RindJsonReader) reader = rind_json_reader_new (bytes, "a.json");
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GError) error = NULL;

  rind_json_enter (reader, RIND_JSON_OBJECT);
  g_assert_cmpstr (rind_json_next_key (reader), ==, "skipped");
  rind_json_skip (reader);
  g_assert_cmpstr (rind_json_next_key (reader), ==, "xs");
  rind_json_enter (reader, RIND_JSON_ARRAY);
  rind_json_read_numbers (reader, numbers);
  g_assert_cmpfloat (g_array_index (numbers, double, 1), ==, 2);
  g_assert_null (rind_json_next_key (reader));
  g_assert_false (rind_json_reader_finish (reader, &error));
  g_assert_cmpstr (error->message, ==, "a.json, line 3: expected a number after “xs”, but found a string");
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/json/keeps-text", test_keeps_text);
  g_test_add_func ("/json/random-documents", test_random_documents);
  g_test_add_func ("/json/faults", test_faults);
  g_test_add_func ("/json/wrong-type-sticks", test_wrong_type_sticks);
  return g_test_run ();
}
