/* Each worker takes one photo from its file to its result, and waits for the calling thread to run the network on it.
 * So the network always has a decoded photo waiting, and memory holds one photo for each worker. */
#include "app/segment/rind-pipeline.h"

#include <glib/gi18n.h>

#include "io/annotations/rind-annotation-photo.h"

#define MAX_WORKERS 16

typedef struct
{
  const RindPipeline *pipeline;
  RindReport *report;
  GAsyncQueue *waiting; /* Worker */
  guint next_index;
} Run;

typedef struct
{
  Run *run;
  GThread *thread;
  GAsyncQueue *answered;
  const RindAnnotation *photo; /* NULL once the worker has ended */
  const RindImage *image;
  GPtrArray *outlines;
  GError **error;
} Worker;

RindImage *
rind_pipeline_decode (const RindAnnotation *photo, GCancellable *cancellable, GError **error)
{
  return rind_annotation_load_photo (photo, RIND_VIEW_SIDE, cancellable, error);
}

static void
work_on_photo (Worker *worker, guint index, GError **error)
{
  const RindPipeline *pipeline = worker->run->pipeline;
  g_autoptr (RindAnnotation) photo = pipeline->prepare (index, pipeline->user_data, error);
  g_autoptr (RindImage) image =
      photo != NULL ? rind_pipeline_decode (photo, rind_report_get_cancellable (worker->run->report), error) : NULL;

  if (image == NULL)
    return;
  worker->photo = photo;
  worker->image = image;
  worker->error = error;
  g_async_queue_push (worker->run->waiting, worker);
  g_async_queue_pop (worker->answered);

  g_autoptr (GPtrArray) outlines = g_steal_pointer (&worker->outlines);
  g_autofree char *name = g_filename_display_name (photo->photo_path != NULL ? photo->photo_path : photo->name);

  if (outlines != NULL)
    pipeline->finish (index, photo, outlines, pipeline->user_data, error);
  else
    g_prefix_error (error, "%s: ", name);
}

static gpointer
work (gpointer data)
{
  Worker *worker = data;
  Run *run = worker->run;

  for (guint index; !rind_report_is_cancelled (run->report, NULL)
                    && (index = g_atomic_int_add (&run->next_index, 1)) < run->pipeline->n_photos;)
    {
      g_autoptr (GError) error = NULL;

      work_on_photo (worker, index, &error);
      if (error != NULL)
        rind_report_failure (run->report, error);
      rind_report_advance (run->report, 1);
    }
  worker->photo = NULL;
  g_async_queue_push (run->waiting, worker);
  return NULL;
}

void
rind_pipeline_run (const RindPipeline *pipeline, RindSegmenter *segmenter, RindReport *report)
{
  g_autoptr (GAsyncQueue) waiting = g_async_queue_new ();
  Run run = { .pipeline = pipeline, .report = report, .waiting = waiting };
  Worker workers[MAX_WORKERS];
  guint n_workers = MIN (MIN (g_get_num_processors () + 1, MAX_WORKERS), pipeline->n_photos);

  rind_report_begin (report, _("Segmenting"), pipeline->n_photos);
  for (guint i = 0; i < n_workers; i++)
    {
      workers[i] = (Worker){ .run = &run, .answered = g_async_queue_new () };
      workers[i].thread = g_thread_new ("rind-pipeline", work, &workers[i]);
    }

  while (n_workers > 0)
    {
      Worker *worker = g_async_queue_pop (waiting);

      if (worker->photo == NULL)
        {
          g_thread_join (worker->thread);
          g_async_queue_unref (worker->answered);
          n_workers--;
          continue;
        }
      if (!rind_report_is_cancelled (report, worker->error))
        worker->outlines =
            rind_segmenter_segment (segmenter, worker->image, worker->photo->width, worker->photo->height,
                                    pipeline->min_score, rind_report_get_cancellable (report), worker->error);
      g_async_queue_push (worker->answered, worker);
    }
}
