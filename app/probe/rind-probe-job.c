/* Runs each model on a segmenter of the job's own. */
#include "app/probe/rind-probe-job.h"

#include <glib/gi18n.h>

#include "app/rind-each.h"
#include "app/segment/rind-pipeline.h"
#include "io/datasets/rind-csv.h"
#include "io/models/rind-model-file.h"
#include "io/rind-files.h"
#include "io/rind-names.h"

#define DECIMALS 4

static RindProbe *
open_probe (const RindEvaluation *evaluation, const RindProbeOptions *options, RindReport *report, GError **error)
{
  int index = rind_evaluation_find_photo (evaluation, options->photo, error);

  if (index < 0)
    return NULL;

  const RindTruthPhoto *photo = &evaluation->photos[index];

  if (options->fruit >= photo->fruit->n_fruit)
    {
      g_autofree char *name = g_filename_display_name (options->photo);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                   ngettext ("%s has only %d fruit", "%s has only %d fruit", photo->fruit->n_fruit), name,
                   photo->fruit->n_fruit);
      return NULL;
    }

  g_autoptr (RindImage) image = rind_pipeline_decode (photo->annotation, rind_report_get_cancellable (report), error);

  return image != NULL ? rind_probe_new (image, photo->fruit, options->fruit) : NULL;
}

GArray *
rind_probe_evaluation (const RindEvaluation *evaluation, const RindProbeOptions *options, RindReport *report,
                       GError **error)
{
  g_autoptr (GArray) sweeps = g_array_new (FALSE, FALSE, sizeof (RindSweep));
  g_autoptr (RindProbe) probe = options->photo != NULL ? open_probe (evaluation, options, report, error) : NULL;

  if (options->photo != NULL && probe == NULL)
    return NULL;
  for (const char *const *name = options->models; *name != NULL; name++)
    {
      g_autoptr (RindModel) model = rind_model_open (*name, error);
      g_autoptr (RindSegmenter) segmenter = model != NULL ? rind_segmenter_new (model, options->device, error) : NULL;
      RindSweep sweep;

      if (segmenter == NULL
          || !(probe != NULL ? rind_sweep_fruit (&sweep, probe, segmenter, report, error)
                             : rind_sweep_set (&sweep, evaluation, options->most_fruit, segmenter, report, error)))
        return NULL;
      g_array_append_val (sweeps, sweep);
    }
  return g_steal_pointer (&sweeps);
}

static gboolean
save_csv (const GArray *sweeps, const char *path, GError **error)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  for (const char *const *key = (const char *[]){ "model", "fruit", "hidden", "IoU", "score", NULL }; *key != NULL;
       key++)
    rind_csv_add_text (csv, *key);
  rind_csv_end_row (csv);
  RIND_EACH_OF (RindSweep, sweep, sweeps)
    for (int step = 0; step < RIND_SWEEP_STEPS; step++)
      {
        rind_csv_add_text (csv, sweep->name);
        rind_csv_add_number (csv, sweep->n_fruit, 0);
        rind_csv_add_number (csv, sweep->steps[step].hidden, DECIMALS);
        rind_csv_add_number (csv, sweep->steps[step].iou, DECIMALS);
        rind_csv_add_number (csv, sweep->steps[step].score, DECIMALS);
        rind_csv_end_row (csv);
      }
  return rind_file_replace (path, csv->str, csv->len, NULL, NULL, error);
}

gboolean
rind_sweeps_save (const GArray *sweeps, const char *path, GError **error)
{
  g_autoptr (RindPlot) plot = rind_sweeps_plot ((RindSweep *) sweeps->data, sweeps->len);
  RindSheet sheet = rind_plot_get_sheet (plot);

  return rind_file_make_parents (path, error)
         && (rind_name_has_extension (path, ".csv") ? save_csv (sweeps, path, error)
                                                    : rind_sheet_save (&sheet, path, error));
}
