/* Every op, and every way in which the planner fuses and nests them, on each back end against the reference. */
#include <math.h>

#include "engine/graph/rind-ops.h"
#include "engine/networks/rind-layers.h"
#include "tests/support/rind-test-graph.h"
#include "tests/support/rind-test.h"

typedef struct
{
  const char *name;
  RindTensor *(*build) (RindScope scope, GRand *random);
  int n_seeds;
} Example;

static RindTensor *
map (RindScope scope, RindDims dims)
{
  return rind_input (scope, dims, scope.graph->map_type);
}

/* Inputs in fp32 that are named "points" lie in and around a view of 40 pixels. */
static RindTensor *
points (RindScope scope, RindDims dims)
{
  RindTensor *input = rind_input (scope, dims, RIND_FLOAT32);

  input->name = "points";
  return input;
}

static int
pick (GRand *random, const int *choices, int n_choices)
{
  return choices[g_rand_int_range (random, 0, n_choices)];
}

#define PICK(...) pick (random, (const int[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const int[]){ __VA_ARGS__ })))

static RindTensor *
any_map (RindScope scope, GRand *random)
{
  int n = PICK (1, 1, 3), h = PICK (1, 4, 7, 18), w = PICK (5, 8, 13, 35);

  return map (scope, (RindDims){ n, h, w, PICK (3, 16, 24, 35, 64) });
}

/* Any of the ways in which the networks finish a convolution. */
static RindTensor *
finish (RindScope scope, GRand *random, RindTensor *x)
{
  int residual = PICK (0, 1, 2), activation = PICK (RIND_IDENTITY, RIND_RELU, RIND_SILU, RIND_SIGMOID);

  if (residual == 1)
    x = rind_add (x, map (scope, x->dims));
  if (activation != RIND_IDENTITY)
    x = rind_activation (x, activation);
  return residual == 2 ? rind_add (map (scope, x->dims), x) : x;
}

static RindTensor *
conv (RindScope scope, GRand *random)
{
  RindTensor *x = any_map (scope, random);
  int width = PICK (1, 16, 19, 32, 96), size = PICK (1, 3, 3, 3, 7);

  return finish (scope, random, rind_conv_bn (scope, x, width, rind_square (size, PICK (1, 1, 2))));
}

static RindTensor *
linear (RindScope scope, GRand *random)
{
  RindTensor *x = any_map (scope, random);

  return finish (scope, random, rind_linear (scope, x, PICK (1, 3, 64, 257)));
}

static RindTensor *
circular_conv (RindScope scope, GRand *random)
{
  int dilation = PICK (1, 2, 4), n = PICK (1, 2, 5), n_vertices = PICK (60, 128);
  RindTensor *x = map (scope, (RindDims){ n, 1, n_vertices, PICK (16, 64) });

  x = RIND_APPLY (RIND_OP_WRAP, (x), .offset = 4 * dilation);
  return finish (scope, random, rind_conv_bn (scope, x, PICK (16, 96), (RindWindow){ 1, 9, 1, 0, dilation }));
}

/* Slices, concats and stretches between convolutions and other ops, some of them read twice. */
static RindTensor *
nesting (RindScope scope, GRand *random)
{
  RindTensor *made[12] = { map (scope, (RindDims){ PICK (1, 2), 6, 10, 32 }) };

  for (int i = 1; i < (int) G_N_ELEMENTS (made); i++)
    {
      RindTensor *a = made[i - 1], *b = made[g_rand_int_range (random, 0, i)];
      int kind = g_rand_int_range (random, 0, 6);

      made[i] = kind == 0   ? rind_concat_pair (a, b)
                : kind == 1 ? rind_slice (a, a->dims.c / 2, a->dims.c - a->dims.c / 2)
                : kind == 2 ? rind_conv_bn_silu (rind_enter (scope, "%d", i), a, 32, PICK (1, 3), 1)
                : kind == 3 ? rind_concat_pair (rind_upsample (rind_max_pool (b, 2)), a)
                : kind == 4 ? rind_add (rind_upsample (rind_max_pool (a, 2)), a)
                            : rind_add (rind_linear (rind_enter (scope, "%d", i), b, a->dims.c), a);
    }
  return rind_concat_pair (made[G_N_ELEMENTS (made) - 1], made[PICK (1, 4, 7)]);
}

static RindTensor *
attention (RindScope scope, GRand *random)
{
  RindTensor *query = any_map (scope, random), *key = map (scope, query->dims);

  return rind_attention (query, key, map (scope, query->dims));
}

static RindTensor *
norms (RindScope scope, GRand *random)
{
  RindTensor *x = rind_batch_norm (rind_enter (scope, "batch"), any_map (scope, random));

  return finish (scope, random, rind_layer_norm (rind_enter (scope, "layer"), x));
}

static RindTensor *
pool (RindScope scope, GRand *random)
{
  RindTensor *x = any_map (scope, random);

  return RIND_APPLY (RIND_OP_MAX_POOL, (x), .window = rind_square (5, 1));
}

static RindTensor *
normalise (RindScope scope, GRand *random)
{
  RindTensor *pixels = rind_input (scope, (RindDims){ 1, 9, PICK (1, 33, 64), 3 }, RIND_UINT8);

  return RIND_APPLY (RIND_OP_NORMALISE, (pixels), 0);
}

static RindTensor *
gating (RindScope scope, GRand *random)
{
  RindTensor *x = map (scope, (RindDims){ PICK (1, 3), 1, 129, 67 });
  RindTensor *mean = RIND_APPLY (RIND_OP_MEAN, (x), 0), *cycled = RIND_APPLY (RIND_OP_CYCLE, (x), .offset = 5);
  RindTensor *gain = rind_weight (scope, "gain", (RindDims){ 1, 1, 1, 1 });

  x = RIND_APPLY (RIND_OP_MULTIPLY_ADD, (cycled, mean, x), 0);
  return RIND_APPLY (RIND_OP_MULTIPLY_ADD, (x, gain, cycled), 0);
}

static RindTensor *
sample (RindScope scope, GRand *random)
{
  RindTensor *features = map (scope, (RindDims){ 1, 8, 11, PICK (5, 64) });
  RindTensor *at = points (scope, (RindDims){ PICK (1, 3), 7, 17, 2 });

  return RIND_APPLY (RIND_OP_SAMPLE, (features, at), 0);
}

static RindTensor *
detect (RindScope scope, GRand *random)
{
  RindTensor *heads[6];
  int n_labels = PICK (1, 3);

  for (int i = 0; i < 6; i++)
    heads[i] = map (scope, (RindDims){ 1, 4 >> i / 2, 12 >> i / 2, i % 2 == 0 ? 64 : n_labels });
  return rind_apply (RIND_OP_DETECT, heads, 6, (RindParameters){ 0 });
}

static RindTensor *
place (RindScope scope, GRand *random)
{
  RindTensor *contour = points (scope, (RindDims){ PICK (1, 3), 1, 60, 2 });
  RindTensor *frame = RIND_APPLY (RIND_OP_FRAME, (contour), 0);
  RindTensor *pinned = rind_input (scope, (RindDims){ contour->dims.n, 1, 60, 1 }, RIND_FLOAT32);

  return RIND_APPLY (RIND_OP_PLACE, (contour, frame, pinned), 0);
}

static RindTensor *
contours (RindScope scope, GRand *random)
{
  int n = PICK (1, 3);
  RindDims ring = { n, 1, 128, 2 };
  RindTensor *centre = points (scope, (RindDims){ n, 1, 1, 2 }), *shape = map (scope, (RindDims){ n, 1, 1, 257 });
  RindTensor *box = points (scope, (RindDims){ n, 1, 1, 4 }), *extremes = points (scope, (RindDims){ n, 1, 4, 2 });
  RindTensor *head = map (scope, (RindDims){ n, 1, 128, 3 }), *bends = map (scope, (RindDims){ n, 1, 128, 16 });
  RindTensor *octagon = RIND_APPLY (RIND_OP_OCTAGON, (extremes), .dims = ring);
  RindTensor *frame = RIND_APPLY (RIND_OP_FRAME, (octagon), 0);
  RindTensor *parts[5];

  parts[0] = RIND_APPLY (RIND_OP_INITIAL, (centre, shape), 0);
  parts[1] = RIND_APPLY (RIND_OP_DIAMOND, (box), .dims = ring);
  parts[2] = RIND_APPLY (RIND_OP_MOVE, (octagon, frame, head), 0);
  parts[3] = RIND_APPLY (RIND_OP_ERROR, (frame, head), 0);
  parts[4] = rind_reshape (RIND_APPLY (RIND_OP_ARMS, (octagon, frame, bends), 0),
                           (RindDims){ n, 1, 128, 2 * RIND_N_ARM_TAPS });
  return rind_concat (parts, 5);
}

static const Example examples[] = {
  { "conv", conv, 80 },        { "linear", linear, 20 },      { "circular-conv", circular_conv, 16 },
  { "nesting", nesting, 40 },  { "attention", attention, 8 }, { "norms", norms, 12 },
  { "pool", pool, 6 },         { "normalise", normalise, 3 }, { "gating", gating, 3 },
  { "sample", sample, 4 },     { "detect", detect, 4 },       { "place", place, 3 },
  { "contours", contours, 4 },
};

static RindGraph *
build (const Example *example, guint seed, RindModel *model, RindType map_type, RindTensor **output)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  RindGraph *graph = rind_graph_new (model, map_type);

  *output = example->build (rind_graph_get_scope (graph), random);
  (*output)->is_output = TRUE;
  return graph;
}

static float *
random_values (const RindTensor *tensor, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1000 * seed + tensor->index);
  gsize count = rind_dims_count (tensor->dims);
  double high = tensor->op == RIND_OP_WEIGHT ? sqrt (3.0 * tensor->dims.n / count) : 2, low = -high;
  float *values = g_new (float, count);

  if (tensor->type == RIND_UINT8)
    low = 0, high = 256;
  else if (g_strcmp0 (tensor->name, "points") == 0)
    low = -5, high = 45;
  else if (tensor->name != NULL && g_str_has_suffix (tensor->name, "running_var"))
    low = 0.5;
  for (gsize i = 0; i < count; i++)
    values[i] = g_rand_double_range (random, low, high);
  return values;
}

/* A graph built on an empty model shows which weights it needs. */
static RindModel *
random_model (const Example *example, guint seed)
{
  RindModel *model = rind_model_new ();
  RindTensor *output = NULL;
  g_autoptr (RindGraph) graph = build (example, seed, model, RIND_FLOAT32, &output);

  for (guint index = 0; index < graph->tensors->len; index++)
    {
      const RindTensor *tensor = graph->tensors->pdata[index];
      RindWeight weight = { .shape = { tensor->dims.n, tensor->dims.c, tensor->dims.h, tensor->dims.w } };

      if (tensor->op != RIND_OP_WEIGHT)
        continue;
      weight.values = g_bytes_new_take (random_values (tensor, seed), rind_tensor_get_size (tensor));
      rind_model_add_weight (model, tensor->name, weight);
    }
  return model;
}

static float *
compute (RindRuntime *runtime, const Example *example, guint seed, RindType map_type, gsize *count)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RindModel) model = random_model (example, seed);
  RindTensor *output = NULL;
  RindGraph *graph = build (example, seed, model, map_type, &output);
  g_autoptr (RindProgram) program = rind_program_new (runtime, graph, &error);

  g_assert_no_error (error);

  /* Twice, since a back end may record the first run and replay it. */
  for (int run = 0; run < 2; run++)
    {
      for (guint index = 0; index < graph->tensors->len; index++)
        {
          const RindTensor *tensor = graph->tensors->pdata[index];
          g_autofree float *values = tensor->op == RIND_OP_INPUT ? random_values (tensor, seed + run) : NULL;

          if (values != NULL)
            rind_test_write_tensor (program, tensor, values);
        }
      rind_program_run (program, &error);
      g_assert_no_error (error);
    }
  *count = rind_dims_count (output->dims);
  return rind_test_read_tensor (program, output);
}

typedef struct
{
  const Example *example;
  RindTestTarget target;
} Case;

static void
test_against_reference (gconstpointer data)
{
  const Case *test = data;

  for (int seed = 0; seed < test->example->n_seeds; seed++)
    {
      g_autoptr (RindRuntime) runtime = rind_test_open_runtime (test->target.backend);
      g_autoptr (RindRuntime) reference = rind_test_open_runtime ("reference");
      g_autofree char *what = g_strdup_printf ("%s with seed %d", test->example->name, seed);
      gsize count = 0;

      if (runtime == NULL)
        return;

      g_autofree float *expected = compute (reference, test->example, seed, test->target.map_type, &count);
      g_autofree float *values = compute (runtime, test->example, seed, test->target.map_type, &count);

      rind_assert_close (what, values, expected, count, test->target.map_type == RIND_FLOAT32 ? 5e-5 : 1e-2);
    }
}

static void
test_examples_cover_every_op (void)
{
  gboolean is_seen[RIND_N_OPS] = { FALSE };
  g_autoptr (RindModel) model = rind_model_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    for (int seed = 0; seed < examples[i].n_seeds; seed++)
      {
        RindTensor *output = NULL;
        g_autoptr (RindGraph) graph = build (&examples[i], seed, model, RIND_FLOAT32, &output);

        for (guint index = 0; index < graph->tensors->len; index++)
          is_seen[((RindTensor *) graph->tensors->pdata[index])->op] = TRUE;
      }
  for (RindOp op = 0; op < RIND_N_OPS; op++)
    if (!is_seen[op])
      g_test_fail_printf ("no example has the op “%s”", rind_op_get_info (op)->name);
}

int
main (int argc, char **argv)
{
  static const RindTestTarget targets[] = {
    { "cpu", "cpu", RIND_FLOAT32 },
    { "cuda-fp32", "cuda", RIND_FLOAT32 },
    { "cuda-fp16", "cuda", RIND_FLOAT16 },
  };
  static Case cases[G_N_ELEMENTS (targets)][G_N_ELEMENTS (examples)];

  rind_test_init (&argc, &argv);
  g_test_add_func ("/ops/examples-cover-every-op", test_examples_cover_every_op);
  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++)
    for (gsize j = 0; j < G_N_ELEMENTS (examples); j++)
      {
        g_autofree char *name = g_strdup_printf ("/ops/%s/%s", targets[i].name, examples[j].name);

        cases[i][j] = (Case){ &examples[j], targets[i] };
        g_test_add_data_func (name, &cases[i][j], test_against_reference);
      }
  return g_test_run ();
}
