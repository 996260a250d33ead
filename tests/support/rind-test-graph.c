/* Runtimes, tensors as floats, and comparisons. */
#include "tests/support/rind-test-graph.h"

#include "engine/backends/rows/rind-lanes.h"
#include "engine/inference/rind-device.h"

RindRuntime *
rind_test_open_runtime (const char *backend)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *description = NULL;
  gboolean is_gpu = g_str_equal (backend, "cuda");
  RindRuntime *runtime =
      is_gpu ? rind_device_open (RIND_DEVICE_CUDA, &description, &error) : rind_runtime_new (backend, &error);

  if (runtime == NULL && is_gpu && g_getenv ("RIND_TEST_NEEDS_GPU") == NULL)
    g_test_skip (error->message);
  else
    g_assert_no_error (error);
  return runtime;
}

void
rind_test_write_tensor (RindProgram *program, const RindTensor *input, const float *values)
{
  g_autofree guint8 *stored = g_malloc (rind_tensor_get_size (input));
  g_autoptr (GError) error = NULL;

  for (gsize i = 0; i < rind_dims_count (input->dims); i++)
    if (input->type == RIND_UINT8)
      stored[i] = values[i];
    else
      rind_set ((RindRow){ stored, input->type == RIND_FLOAT16 }, i, values[i]);
  rind_program_write (program, input, stored, &error);
  g_assert_no_error (error);
}

float *
rind_test_read_tensor (RindProgram *program, const RindTensor *output)
{
  g_autoptr (GError) error = NULL;
  g_autofree gpointer stored = rind_program_read (program, output, &error);
  float *values = g_new (float, rind_dims_count (output->dims));

  g_assert_no_error (error);
  for (gsize i = 0; i < rind_dims_count (output->dims); i++)
    values[i] = rind_get ((RindRow){ stored, output->type == RIND_FLOAT16 }, i);
  return values;
}

void
rind_assert_close (const char *what, const float *values, const float *expected, gsize count, double tolerance)
{
  double largest = 0;
  gsize worst = 0;

  for (gsize i = 0; i < count; i++)
    {
      if (isnan (values[i]) || isnan (expected[i]))
        g_error ("%s[%zu] is %g, against %g", what, i, values[i], expected[i]);
      largest = MAX (largest, fabsf (expected[i]));
      if (fabsf (values[i] - expected[i]) > fabsf (values[worst] - expected[worst]))
        worst = i;
    }
  g_test_message ("%s: off by %.1e", what, fabsf (values[worst] - expected[worst]) / largest);
  if (fabsf (values[worst] - expected[worst]) > tolerance * largest)
    g_error ("%s[%zu] is %g, not %g: more than %g of %g apart", what, worst, values[worst], expected[worst], tolerance,
             largest);
}
