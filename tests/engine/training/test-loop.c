/* The loop's promises: a schedule that ends, the best model kept, and a checkpoint that loses nothing. */
#include <math.h>

#include "engine/training/rind-loop.h"
#include "io/models/rind-checkpoint.h"
#include "io/models/rind-model-file.h"
#include "tests/engine/training/discs.h"
#include "tests/support/rind-test.h"

#define N_STEPS 6

typedef struct
{
  int stop_step;
  const double *aps; /* what the validations give in turn; NULL for none */
  GCancellable *stop;
  const char *path;
  GBytes *models[4]; /* as they were validated */
  int n_validations;
} Script;

static gboolean
validate (RindModel *model, double *ap, gpointer data, GError **error)
{
  Script *script = data;

  *ap = script->aps[script->n_validations];
  script->models[script->n_validations++] = rind_model_dup_bytes (model, NULL);
  return TRUE;
}

static void
save (const RindLoopState *checkpoint, gpointer data)
{
  g_assert_true (rind_checkpoint_write (((Script *) data)->path, "key", checkpoint, NULL));
}

static void
advance (double progress, gpointer data)
{
  const Script *script = data;

  if (lrint (progress * N_STEPS) + 1 == script->stop_step)
    g_cancellable_cancel (script->stop);
}

static void
ignore_point (const RindCurvePoint *point, gpointer data)
{
}

static RindLoopState
new_state (void)
{
  return (RindLoopState){ .curve = g_array_new (FALSE, FALSE, sizeof (RindCurvePoint)) };
}

/* Returns the file of the model that it ends with. */
static GBytes *
run (Script *script, RindLoopState *state)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RindModel) model = rind_model_open ("strawsnake", NULL);
  g_autoptr (RindRuntime) runtime = rind_runtime_new ("cpu", NULL);
  g_autoptr (GCancellable) stop = script->stop = g_cancellable_new ();
  Discs discs = { 0 };
  RindLoop loop = {
    .model = model,
    .recipe = { .shape = { 1, 64, 64, 8, 1 },
                .augmentation = { .tile_side = 64, .focus = 1 },
                .rate = 1e-4,
                .n_warm_up_steps = 2 },
    .photos = discs_get_source (&discs, 3),
    .steps_per_epoch = 3,
    .n_steps = N_STEPS,
    .begun_us = g_get_monotonic_time (),
    .stop = stop,
    .validate = script->aps != NULL ? validate : NULL,
    .save = save,
    .advance = advance,
    .add_point = ignore_point,
    .user_data = script,
  };

  rind_loop_run (&loop, runtime, state, &error);
  g_assert_no_error (error);
  return rind_model_dup_bytes (state->best, NULL);
}

/* Stops at step 3, and goes on from the checkpoint. */
static GBytes *
run_in_two_sittings (Script *script)
{
  g_auto (RindLoopState) first = new_state ();
  g_auto (RindLoopState) second = new_state ();

  script->stop_step = 3;
  g_bytes_unref (run (script, &first));
  g_assert_cmpfloat (first.progress, ==, 0.5);
  g_assert_false (rind_checkpoint_read (script->path, "another key", &second, NULL));
  g_assert_true (rind_checkpoint_read (script->path, "key", &second, NULL));
  return run (script, &second);
}

static void
test_resuming_changes_nothing (void)
{
  g_autofree char *path = rind_test_dup_scratch_path ("checkpoint");
  g_auto (RindLoopState) state = new_state ();
  g_autoptr (GBytes) straight = run (&(Script){ .path = path }, &state);
  g_autoptr (GBytes) resumed = run_in_two_sittings (&(Script){ .path = path });
  const RindCurvePoint *points = (RindCurvePoint *) state.curve->data;

  g_assert_true (g_bytes_equal (straight, resumed));
  g_assert_cmpint (state.curve->len, ==, N_STEPS);
  g_assert_cmpfloat (points[N_STEPS - 1].epochs, ==, 2);
  g_assert_cmpfloat (points[0].rate, <, points[1].rate);
  g_assert_cmpfloat (points[N_STEPS - 1].rate, <, points[1].rate / 10);
}

static void
test_best_model_is_kept (void)
{
  g_autofree char *path = rind_test_dup_scratch_path ("checkpoint");
  Script script = { .aps = (double[]){ 0.9, 0.6, 0.5 }, .path = path };
  g_autoptr (GBytes) kept = run_in_two_sittings (&script);

  g_assert_cmpint (script.n_validations, ==, 3);
  for (int i = 0; i < script.n_validations; i++)
    {
      g_assert_cmpint (g_bytes_equal (kept, script.models[i]), ==, i == 1);
      g_bytes_unref (script.models[i]);
    }
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/loop/resuming-changes-nothing", test_resuming_changes_nothing);
  g_test_add_func ("/loop/best-model-is-kept", test_best_model_is_kept);
  return g_test_run ();
}
