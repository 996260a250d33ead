/* A queue of jobs by urgency, and the thread that works through it. Jobs are made and freed on the main thread. */
#include "app/proposer/rind-proposer.h"

#include <glib/gi18n.h>

#include "app/proposer/rind-proposal-cache.h"
#include "app/review/rind-review.h"
#include "app/rind-priority.h"
#include "app/rind-signal.h"
#include "io/photos/rind-photo.h"

typedef struct
{
  GTask *task; /* NULL for a job that only frees the network */
  RindUrgency urgency;
  guint64 serial;
  guint setting; /* counts the calls of rind_proposer_set_model */
  RindModel *model;
  RindDevice device;
  char *photo_path;

  RindSegmenterFunc func; /* NULL to propose */
  gpointer data;
  GDestroyNotify free_data, free_result;

  char *key; /* in the cache */
  RindImage *image;
  RindPhotoInfo info;

  gpointer result;
  GError *error;
  gboolean has_failed_to_start;
  const char *device_name, *description; /* interned */
  double run_ms;
} Job;

/* The thread's own. */
typedef struct
{
  guint setting;
  RindSegmenter *segmenter;
  GError *failure; /* of the segmenter to start */
  RindView *view;
  char *view_key;
} Network;

struct _RindProposer
{
  GObject parent_instance;
  RindModel *model;
  RindDevice device;
  guint setting;
  guint64 n_jobs;
  RindProposerStatus status; /* with interned strings */
  GAsyncQueue *queue;
  GThread *thread;
};

G_DEFINE_FINAL_TYPE (RindProposer, rind_proposer, G_TYPE_OBJECT)

enum
{
  MODEL_CHANGED,
  STATUS_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];
static Job last_job; /* ends the thread; it sorts first */

/* The thread */

static void
forget_view (Network *network)
{
  g_clear_pointer (&network->view, rind_view_free);
  g_clear_pointer (&network->view_key, g_free);
}

static void
clear_network (Network *network)
{
  forget_view (network);
  g_clear_pointer (&network->segmenter, rind_segmenter_free);
  g_clear_error (&network->failure);
}

static gboolean
start_network (Network *network, Job *job)
{
  if (network->setting != job->setting)
    {
      clear_network (network);
      network->setting = job->setting;
      network->segmenter = rind_segmenter_new (job->model, job->device, &network->failure);
    }
  if (network->segmenter == NULL)
    {
      job->error = g_error_copy (network->failure);
      job->has_failed_to_start = TRUE;
      return FALSE;
    }
  job->device_name = g_intern_string (rind_segmenter_get_device (network->segmenter));
  job->description = g_intern_string (rind_segmenter_get_description (network->segmenter));
  return TRUE;
}

static gboolean
decode (Job *job)
{
  if (job->image == NULL)
    job->image =
        rind_photo_load (job->photo_path, RIND_VIEW_SIDE, &job->info, g_task_get_cancellable (job->task), &job->error);
  return job->image != NULL;
}

static void
propose (Network *network, Job *job)
{
  /* Another request for the photo may have been served since this one was queued. */
  if ((job->result = rind_proposal_cache_read (job->key)) != NULL || !start_network (network, job) || !decode (job))
    return;

  gint64 start_us = g_get_monotonic_time ();
  g_autoptr (GPtrArray) outlines = rind_segmenter_segment (network->segmenter, job->image, job->info.width,
                                                           job->info.height, RIND_REMEMBERED_SCORE, NULL, &job->error);

  if (outlines == NULL)
    return;
  job->run_ms = (g_get_monotonic_time () - start_us) / 1000.0;
  job->result = rind_review_record (job->model, outlines, NULL);
  rind_proposal_cache_write (job->key, job->result, job->info.width, job->info.height);
}

static void
call_func (Network *network, Job *job)
{
  if (!start_network (network, job))
    return;
  if (g_strcmp0 (network->view_key, job->key) != 0)
    {
      forget_view (network);
      if (!decode (job))
        return;
      network->view =
          rind_segmenter_encode (network->segmenter, job->image, job->info.width, job->info.height, &job->error);
      if (network->view == NULL)
        return;
      network->view_key = g_strdup (job->key);
    }
  job->result =
      job->func (network->segmenter, network->view, job->data, g_task_get_cancellable (job->task), &job->error);
}

static void finish_job (gpointer data);

static gpointer
work (gpointer queue)
{
  Network network = { 0 };
  Job *job;

  rind_lower_priority (RIND_PRIORITY_SOON);
  while ((job = g_async_queue_pop (queue)) != &last_job)
    {
      if (job->task == NULL && job->setting > network.setting)
        {
          clear_network (&network);
          network.setting = 0;
        }
      else if (job->task != NULL
               && !g_cancellable_set_error_if_cancelled (g_task_get_cancellable (job->task), &job->error))
        (job->func != NULL ? call_func : propose) (&network, job);
      g_timeout_add_once (0, finish_job, job);
    }
  clear_network (&network);
  return NULL;
}

/* Jobs */

static Job *
new_job (RindProposer *self)
{
  Job *job = g_new0 (Job, 1);

  job->serial = ++self->n_jobs;
  job->setting = self->setting;
  job->model = self->model != NULL ? rind_model_ref (self->model) : NULL;
  job->device = self->device;
  return job;
}

static void
update_status (RindProposer *self, const Job *job)
{
  if (job->setting != self->setting || (job->device_name == NULL && !job->has_failed_to_start))
    return;
  self->status.device = job->device_name;
  self->status.description = job->description;
  self->status.failure = job->has_failed_to_start ? g_intern_string (job->error->message) : NULL;
  if (job->run_ms > 0)
    self->status.last_run_ms = job->run_ms;
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

static void
finish_job (gpointer data)
{
  g_autofree Job *job = data;
  g_autoptr (GTask) task = job->task;

  if (task == NULL)
    g_clear_error (&job->error);
  else
    {
      update_status (g_task_get_source_object (task), job);
      if (job->error != NULL)
        g_task_return_error (task, job->error);
      else
        g_task_return_pointer (task, job->result, job->free_result);
    }
  if (job->free_data != NULL)
    job->free_data (job->data);
  g_clear_pointer (&job->model, rind_model_unref);
  g_clear_pointer (&job->image, rind_image_unref);
  g_free (job->photo_path);
  g_free (job->key);
}

static int
compare_jobs (gconstpointer first, gconstpointer second, gpointer user_data)
{
  const Job *a = first, *b = second;

  return a->urgency != b->urgency ? (int) a->urgency - (int) b->urgency
                                  : (a->serial > b->serial) - (a->serial < b->serial);
}

static void
refuse_job (Job *job)
{
  job->error = g_error_new_literal (G_IO_ERROR, G_IO_ERROR_CANCELLED, _("The model was stopped"));
  finish_job (job);
}

static void
enqueue (RindProposer *self, Job *job)
{
  if (self->thread != NULL)
    g_async_queue_push_sorted (self->queue, job, compare_jobs, NULL);
  else
    refuse_job (job);
}

/* What needs no network does not wait for it: a cached answer, and in a batch the decoding of the photos to come. */
static void
prepare_in_thread (GTask *task, gpointer object, gpointer data, GCancellable *cancellable)
{
  Job *job = data;

  job->key = rind_proposal_cache_dup_key (job->photo_path, job->model->id);
  if (job->func == NULL && (job->result = rind_proposal_cache_read (job->key)) == NULL
      && job->urgency == RIND_URGENCY_BATCH)
    decode (job);
  g_task_return_boolean (task, TRUE);
}

static void
on_prepared (GObject *object, GAsyncResult *result, gpointer data)
{
  Job *job = data;

  if (job->result != NULL || job->error != NULL)
    finish_job (job);
  else
    enqueue (g_task_get_source_object (job->task), job);
}

static void
submit (RindProposer *self, Job *job, const char *photo_path, GCancellable *cancellable, GAsyncReadyCallback callback,
        gpointer user_data)
{
  job->task = g_task_new (self, cancellable, callback, user_data);
  job->photo_path = g_strdup (photo_path);
  if (job->model == NULL)
    {
      rind_proposer_can_run (self, &job->error);
      finish_job (job);
      return;
    }

  g_autoptr (GTask) preparing = g_task_new (NULL, NULL, on_prepared, job);

  g_task_set_task_data (preparing, job, NULL);
  g_task_run_in_thread (preparing, prepare_in_thread);
}

void
rind_proposer_propose_async (RindProposer *self, const char *photo_path, RindUrgency urgency, GCancellable *cancellable,
                             GAsyncReadyCallback callback, gpointer user_data)
{
  Job *job = new_job (self);

  job->urgency = urgency;
  job->free_result = (GDestroyNotify) rind_proposals_unref;
  submit (self, job, photo_path, cancellable, callback, user_data);
}

RindProposals *
rind_proposer_propose_finish (RindProposer *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

void
rind_proposer_run_async (RindProposer *self, const char *photo_path, RindSegmenterFunc func, gpointer data,
                         GDestroyNotify free_data, GDestroyNotify free_result, GCancellable *cancellable,
                         GAsyncReadyCallback callback, gpointer user_data)
{
  Job *job = new_job (self);

  job->urgency = RIND_URGENCY_WAITING;
  job->func = func;
  job->data = data;
  job->free_data = free_data;
  job->free_result = free_result;
  submit (self, job, photo_path, cancellable, callback, user_data);
}

gpointer
rind_proposer_run_finish (RindProposer *self, GAsyncResult *result, GError **error)
{
  return g_task_propagate_pointer (G_TASK (result), error);
}

/* The model */

void
rind_proposer_set_model (RindProposer *self, RindModel *model, RindDevice device)
{
  g_autoptr (RindModel) former = self->model;

  self->model = model != NULL ? rind_model_ref (model) : NULL;
  if (model == former && device == self->device && self->status.failure == NULL)
    return;
  self->device = device;
  self->setting++;
  self->status = (RindProposerStatus){ 0 };
  if (model == NULL)
    {
      Job *job = new_job (self);

      job->urgency = RIND_URGENCY_BATCH; /* after those that still need the network */
      enqueue (self, job);
    }
  g_signal_emit (self, signals[MODEL_CHANGED], 0);
  g_signal_emit (self, signals[STATUS_CHANGED], 0);
}

RindModel *
rind_proposer_get_model (RindProposer *self)
{
  return self->model;
}

RindDevice
rind_proposer_get_device (RindProposer *self)
{
  return self->device;
}

RindProposerStatus
rind_proposer_get_status (RindProposer *self)
{
  return self->status;
}

gboolean
rind_proposer_can_run (RindProposer *self, GError **error)
{
  const char *reason = self->model == NULL ? _("No model is chosen") : self->status.failure;

  if (reason != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_INITIALIZED, reason);
  return reason == NULL;
}

void
rind_proposer_stop (RindProposer *self)
{
  Job *job;

  if (self->thread == NULL)
    return;
  enqueue (self, &last_job);
  g_thread_join (g_steal_pointer (&self->thread));
  while ((job = g_async_queue_try_pop (self->queue)) != NULL)
    refuse_job (job);
}

RindProposer *
rind_proposer_new (void)
{
  return g_object_new (RIND_TYPE_PROPOSER, NULL);
}

static void
rind_proposer_finalize (GObject *object)
{
  RindProposer *self = RIND_PROPOSER (object);

  rind_proposer_stop (self);
  g_async_queue_unref (self->queue);
  g_clear_pointer (&self->model, rind_model_unref);
  G_OBJECT_CLASS (rind_proposer_parent_class)->finalize (object);
}

static void
rind_proposer_class_init (RindProposerClass *class)
{
  G_OBJECT_CLASS (class)->finalize = rind_proposer_finalize;
  signals[MODEL_CHANGED] = rind_signal_new (class, "model-changed", G_TYPE_NONE);
  signals[STATUS_CHANGED] = rind_signal_new (class, "status-changed", G_TYPE_NONE);
}

static void
rind_proposer_init (RindProposer *self)
{
  self->queue = g_async_queue_new ();
  self->thread = g_thread_new ("rind-proposer", work, self->queue);
}
