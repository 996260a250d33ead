/* Random edits, undos, redos, saves and reloads, against a model that copies its whole state at each step. */
#include "tests/app/document/rind-fixture.h"

#define N_FRUIT 12
#define N_ROUNDS 12
#define N_MOVES 250

static const double scores[] = { 0.95, 0.8, 0.65, 0.5, 0.4, 0.25, 0.1, 0 };

typedef struct
{
  char origins[N_FRUIT]; /* as in dup_outline, or '-' where there is none. A 'p' shows only from the threshold up */
  int nudges[N_FRUIT];
  gboolean is_checked, is_flagged;
  RindRole role;
} State;

typedef struct
{
  GRand *random;
  char *photo_path;
  RindSaver *saver;
  RindDocument *document;
  State states[N_MOVES + 1];
  int cursor, last;
  double threshold;
} Run;

static gboolean
is_shown (const Run *run, const State *state, int number)
{
  return state->origins[number] == 'p' ? !state->is_checked && scores[number] >= run->threshold
                                       : state->origins[number] != '-';
}

static State *
step (Run *run)
{
  run->states[run->cursor + 1] = run->states[run->cursor];
  run->last = ++run->cursor;
  return &run->states[run->cursor];
}

static void
compare (const Run *run, RindDocument *document)
{
  const State *state = &run->states[run->cursor];
  const RindAnnotation *annotation = rind_document_get_annotation (document);
  g_autoptr (GString) expected = g_string_new (NULL);

  for (int i = 0; i < N_FRUIT; i++)
    if (is_shown (run, state, i))
      g_string_append_printf (expected, "%s%d%c", expected->len > 0 ? " " : "", i, state->origins[i]);
  assert_shows (document, expected->str);
  for (guint i = 0; i < annotation->shapes->len; i++)
    {
      const RindShape *shape = annotation->shapes->pdata[i];
      g_autoptr (RindShape) fresh = new_fruit (get_number (shape), "");

      g_assert_cmpfloat_with_epsilon (fresh->points->points[1].x - shape->points->points[1].x,
                                      state->nudges[get_number (shape)] * 0.0625, 0.01);
    }
  g_assert_cmpint (annotation->is_checked, ==, state->is_checked);
  g_assert_cmpint (rind_flags_get (annotation->flags, "wet"), ==, state->is_flagged);
  g_assert_cmpint (annotation->role, ==, state->role);
}

static void
offer (const Run *run, RindDocument *document)
{
  g_autoptr (RindProposals) proposals = new_proposals ("model", scores);

  rind_document_set_threshold (document, run->threshold);
  rind_document_offer_proposals (document, proposals);
}

static void
reload (Run *run)
{
  g_clear_object (&run->saver);
  run->saver = load_saver (run->photo_path);
  run->document = rind_saver_get_document (run->saver);
  offer (run, run->document);
}

/* The file alone, without the journal, gives the same. */
static void
compare_file (Run *run)
{
  g_autofree char *path = dup_label_path (run->photo_path);

  g_assert_true (rind_saver_flush (run->saver, NULL));
  g_assert_cmpint (rind_saver_get_state (run->saver), ==, RIND_SAVE_STATE_SAVED);
  g_assert_cmpint (g_file_test (path, G_FILE_TEST_EXISTS), ==, run->last > 0);
  if (run->last == 0)
    return;

  g_autoptr (RindAnnotation) stored = rind_labelme_read (path, NULL, NULL, NULL);
  g_autoptr (RindDocument) document = rind_test_document_new (stored);

  offer (run, document);
  compare (run, document);
}

static void
edit_fruit (Run *run, int number)
{
  const State *state = &run->states[run->cursor];
  gboolean is_predicted = number < (int) G_N_ELEMENTS (scores) - 1;

  if (!is_shown (run, state, number))
    {
      if (is_predicted)
        return;
      draw (run->document, number);
      step (run)->origins[number] = 'd';
      run->states[run->cursor].nudges[number] = 0;
    }
  else if (g_rand_int_range (run->random, 0, 4) == 0)
    {
      select_fruit (run->document, number);
      rind_document_delete_selected (run->document);
      step (run)->origins[number] = '-';
    }
  else
    {
      g_autoptr (RindShape) nudged = dup_nudged (find_fruit (run->document, number));

      rind_test_put_shape (run->document, nudged, "Move");
      step (run)->nudges[number]++;
      run->states[run->cursor].origins[number] = is_predicted ? 'e' : 'd';
    }
}

static void
toggle_checked (Run *run)
{
  State *state = step (run);

  for (int i = 0; i < N_FRUIT; i++)
    if (state->origins[i] == 'p' && is_shown (run, state, i))
      state->origins[i] = 'a';
  state->is_checked = !state->is_checked;
  rind_document_set_checked (run->document, state->is_checked);
}

static void
move (Run *run)
{
  int choice = g_rand_int_range (run->random, 0, 100);

  if (choice < 30)
    edit_fruit (run, g_rand_int_range (run->random, 0, N_FRUIT));
  else if (choice < 33)
    toggle_checked (run);
  else if (choice < 36)
    rind_document_set_flag (run->document, "wet", step (run)->is_flagged ^= TRUE);
  else if (choice < 39)
    {
      State *state = step (run);

      state->role = (state->role + 1) % (RIND_ROLE_TEST + 1);
      rind_document_set_role (run->document, state->role);
    }
  else if (choice < 65)
    {
      rind_document_undo (run->document);
      run->cursor = MAX (run->cursor - 1, 0);
    }
  else if (choice < 77)
    {
      rind_document_redo (run->document);
      run->cursor = MIN (run->cursor + 1, run->last);
    }
  else if (choice < 85)
    rind_document_set_threshold (run->document, run->threshold = g_rand_double (run->random));
  else if (choice < 90)
    rind_saver_save (run->saver);
  else if (choice < 94)
    g_main_context_iteration (NULL, FALSE);
  else if (choice < 97)
    compare_file (run);
  else
    reload (run);
}

static void
test_random_edits (void)
{
  for (guint32 seed = 1; seed <= N_ROUNDS; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *name = g_strdup_printf ("%u.jpg", seed);
      g_autofree char *photo_path = make_photo (name);
      Run run = { .random = random, .photo_path = photo_path, .threshold = 0.45 };

      for (guint i = 0; i < N_FRUIT; i++)
        run.states[0].origins[i] = i < G_N_ELEMENTS (scores) - 1 ? 'p' : '-';
      reload (&run);
      for (int i = 0; i < N_MOVES; i++)
        {
          move (&run);
          compare (&run, run.document);
          g_assert_cmpint (rind_document_get_undo_action (run.document) != NULL, ==, run.cursor > 0);
          g_assert_cmpint (rind_document_get_redo_action (run.document) != NULL, ==, run.cursor < run.last);
        }
      compare_file (&run);
      g_object_unref (run.saver);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/document/random-edits", test_random_edits);
  return g_test_run ();
}
