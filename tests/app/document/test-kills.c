/* Kills a process that draws fruit 0, 1, 2 and so on through a real document, and looks at what is left.
 *
 * With "-m perf" it also insists that no more than a second's work is lost, which a busy machine cannot promise. */
#include <stdio.h>

#include "tests/app/document/rind-fixture.h"

#define N_KILLS 200
#define KILLS_PER_PHOTO 5

typedef struct
{
  gint64 time_us;
  guint n_drawn, n_saved;
} News;

/* A hasty victim saves without a pause, so that most kills strike in the middle of a save. */
static int
be_victim (const char *photo_path, gboolean is_hasty)
{
  RindSaver *saver = load_saver (photo_path);
  RindDocument *document = rind_saver_get_document (saver);
  g_autofree char *path = dup_label_path (photo_path);
  News news = { 0 };

  do
    {
      g_autoptr (RindSummary) summary = rind_labelme_read_summary (path, NULL);

      news.n_saved = summary != NULL ? summary->n_fruit : 0;
      news.n_drawn = rind_document_get_annotation (document)->shapes->len;
      draw (document, news.n_drawn++);
      news.time_us = g_get_monotonic_time ();
      if (is_hasty)
        rind_saver_save (saver);
      g_usleep (is_hasty ? 1000 : 40000);
      while (g_main_context_iteration (NULL, FALSE))
        continue;
    }
  while (write (STDOUT_FILENO, &news, sizeof news) == sizeof news);
  return 1;
}

static gboolean
read_news (GSubprocess *victim, GArray *all_news)
{
  News news;
  gsize size = 0;

  g_input_stream_read_all (g_subprocess_get_stdout_pipe (victim), &news, sizeof news, &size, NULL, NULL);
  if (size == sizeof news)
    g_array_append_val (all_news, news);
  return size == sizeof news;
}

static const News *
get_last (const GArray *all_news)
{
  return &g_array_index (all_news, News, all_news->len - 1);
}

/* Returns the victim's news, and when it died. */
static GArray *
run_and_kill (GRand *random, const char *photo_path, gboolean is_hasty, gint64 *killed_us)
{
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE);
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autoptr (GSubprocess) victim = NULL;
  GArray *all_news = g_array_new (FALSE, FALSE, sizeof (News));

  g_subprocess_launcher_setenv (launcher, "XDG_STATE_HOME", g_get_user_state_dir (), TRUE);
  victim = g_subprocess_launcher_spawn (launcher, NULL, program, is_hasty ? "hasty" : "calm", photo_path, NULL);
  g_assert_true (read_news (victim, all_news));

  /* A calm victim never asks for a save, and its edits never pause, yet they must reach the file. */
  while (!is_hasty && get_last (all_news)->n_saved < g_array_index (all_news, News, 0).n_drawn)
    {
      g_assert_true (read_news (victim, all_news));
      g_assert_cmpuint (all_news->len, <, 2000);
    }
  g_usleep (g_rand_int_range (random, 0, is_hasty ? 25000 : 1200000));
  *killed_us = g_get_monotonic_time ();
  g_assert_no_errno (kill (g_ascii_strtoll (g_subprocess_get_identifier (victim), NULL, 10), SIGKILL));
  while (read_news (victim, all_news))
    continue;
  g_assert_true (g_subprocess_wait (victim, NULL, NULL));
  g_assert_cmpint (g_subprocess_get_term_sig (victim), ==, SIGKILL);
  return all_news;
}

static guint
count_in_order (const RindAnnotation *annotation)
{
  for (guint i = 0; i < annotation->shapes->len; i++)
    g_assert_cmpint (get_number (annotation->shapes->pdata[i]), ==, i);
  return annotation->shapes->len;
}

static guint
count_in_file (const char *photo_path)
{
  g_autofree char *path = dup_label_path (photo_path);
  g_autoptr (GError) error = NULL;
  g_autoptr (RindAnnotation) annotation = rind_labelme_read (path, NULL, NULL, &error);

  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return 0;
  g_assert_no_error (error);
  return count_in_order (annotation);
}

/* Opens the photo as a restarted Rind does, and returns how many fruit it has. */
static guint
recover (const char *photo_path)
{
  g_autoptr (RindSaver) saver = load_saver (photo_path);
  const RindHistory *history = rind_document_get_history (rind_saver_get_document (saver));
  guint n_fruit = count_in_order (rind_history_get_present (history));

  g_assert_true (rind_saver_flush (saver, NULL));
  g_assert_cmpint (rind_saver_get_state (saver), ==, RIND_SAVE_STATE_SAVED);
  g_assert_cmpuint (count_in_file (photo_path), ==, n_fruit);
  g_assert_cmpuint (history->cursor, ==, MIN (n_fruit, RIND_HISTORY_MAX_STEPS));
  for (guint back = 0; back <= history->cursor; back++)
    g_assert_cmpuint (count_in_order (rind_history_get (history, history->cursor - back)->annotation), ==,
                      n_fruit - back);
  return n_fruit;
}

static void
test_kills (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (9);
  g_autofree char *photo_path = NULL;
  gint64 longest_loss_us = 0;
  guint n_from_journal = 0;

  for (int i = 0; i < N_KILLS; i++)
    {
      if (i % KILLS_PER_PHOTO == 0)
        {
          g_autofree char *name = g_strdup_printf ("%d/photo.jpg", i);

          g_free (photo_path);
          photo_path = make_photo (name);
        }

      gint64 killed_us;
      gboolean is_hasty = i % 50 != 0;
      g_autoptr (GArray) all_news = run_and_kill (random, photo_path, is_hasty, &killed_us);
      guint n_in_file = count_in_file (photo_path), n_recovered;

      g_assert_cmpuint (n_in_file, >=, get_last (all_news)->n_saved);
      if (is_hasty && i % KILLS_PER_PHOTO == 2)
        continue; /* so that the next victim is killed while it recovers */

      n_recovered = recover (photo_path);
      g_assert_cmpuint (n_recovered, >=, n_in_file);
      n_from_journal += n_recovered > n_in_file;
      for (guint k = 0; k < all_news->len; k++)
        if (g_array_index (all_news, News, k).n_drawn > n_recovered)
          longest_loss_us = MAX (longest_loss_us, killed_us - g_array_index (all_news, News, k).time_us);
    }
  g_test_message ("The longest loss was %.0f ms; %u times the journal was ahead of the file", longest_loss_us / 1e3,
                  n_from_journal);
  if (g_test_perf ())
    g_assert_cmpint (longest_loss_us, <=, G_USEC_PER_SEC);
}

int
main (int argc, char **argv)
{
  if (argc == 3 && (g_str_equal (argv[1], "hasty") || g_str_equal (argv[1], "calm")))
    return be_victim (argv[2], g_str_equal (argv[1], "hasty"));
  rind_test_init (&argc, &argv);
  g_test_add_func ("/document/kills", test_kills);
  return g_test_run ();
}
