/* Keeps the first error of a parallel loop. */
#include "io/datasets/rind-parallel.h"

gboolean
rind_parallel_try (guint n_steps, RindStepFunc step, gpointer user_data, const char *stage, RindReport *report,
                   GError **error)
{
  GError *first = NULL;

  rind_report_begin (report, stage, n_steps);
#pragma omp parallel for schedule(dynamic)
  for (guint i = 0; i < n_steps; i++)
    {
      GError *fault = NULL;

      if (g_atomic_pointer_get (&first) != NULL)
        continue;
      if (!rind_report_is_cancelled (report, &fault) && step (i, user_data, &fault))
        rind_report_advance (report, 1);
      else if (!g_atomic_pointer_compare_and_exchange (&first, NULL, fault))
        g_error_free (fault);
    }
  if (first == NULL)
    return TRUE;
  g_propagate_error (error, first);
  return FALSE;
}
