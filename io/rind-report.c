/* Serialises a job's messages, and paces its progress. */
#include "io/rind-report.h"

#define PROGRESS_INTERVAL_US 100000

struct _RindReport
{
  GMutex mutex;
  RindListener listener;
  gpointer user_data;
  GCancellable *cancellable;
  RindProgress progress;
  gint64 begun_us, told_us;
  guint n_failures;
};

RindReport *
rind_report_new (const RindListener *listener, gpointer user_data)
{
  RindReport *self = g_new0 (RindReport, 1);

  g_mutex_init (&self->mutex);
  if (listener != NULL)
    self->listener = *listener;
  self->user_data = user_data;
  self->cancellable = g_cancellable_new ();
  return self;
}

void
rind_report_free (RindReport *self)
{
  g_mutex_clear (&self->mutex);
  g_object_unref (self->cancellable);
  g_free (self);
}

static void
tell_progress (RindReport *self, gint64 now_us)
{
  self->told_us = now_us;
  if (self->listener.progress != NULL)
    self->listener.progress (&self->progress, self->user_data);
}

void
rind_report_begin (RindReport *self, const char *stage, gint64 total)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->progress = (RindProgress){ .stage = stage, .total = total, .seconds_left = -1 };
  self->begun_us = g_get_monotonic_time ();
  tell_progress (self, self->begun_us);
}

void
rind_report_advance (RindReport *self, gint64 steps)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);
  RindProgress *progress = &self->progress;
  gint64 now_us = g_get_monotonic_time ();

  progress->done += steps;
  if (progress->done > 0 && progress->done <= progress->total)
    progress->seconds_left = (now_us - self->begun_us) * 1e-6 * (progress->total - progress->done) / progress->done;
  if (progress->done == progress->total || now_us - self->told_us >= PROGRESS_INTERVAL_US)
    tell_progress (self, now_us);
}

void
rind_report_message (RindReport *self, RindSeverity severity, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *bytes = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  g_autofree char *text = g_utf8_make_valid (bytes, -1); /* file names need not be UTF-8 */
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  self->n_failures += severity == RIND_SEVERITY_FAILURE;
  if (self->listener.message != NULL)
    self->listener.message (severity, text, self->user_data);
}

void
rind_report_failure (RindReport *self, const GError *error)
{
  if (!g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    rind_report_message (self, RIND_SEVERITY_FAILURE, "%s", error->message);
}

guint
rind_report_get_n_failures (RindReport *self)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->n_failures;
}

GCancellable *
rind_report_get_cancellable (RindReport *self)
{
  return self->cancellable;
}

gboolean
rind_report_is_cancelled (RindReport *self, GError **error)
{
  return g_cancellable_set_error_if_cancelled (self->cancellable, error);
}
