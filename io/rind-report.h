/* How a job tells its caller of progress and trouble, and learns that it should stop. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  RIND_SEVERITY_DETAIL,  /* for --verbose */
  RIND_SEVERITY_NOTE,    /* something the user should know: a count left out, a loss in a format */
  RIND_SEVERITY_FAILURE, /* one input failed, and the others go on */
} RindSeverity;

typedef struct
{
  const char *stage; /* translated, such as "Reading labels" */
  gint64 done, total;
  double seconds_left; /* negative while unknown */
} RindProgress;

/* Either may be NULL. They are called on the job's threads, one call at a time; PROGRESS at most ten times a second,
 * and at each stage's start and end. */
typedef struct
{
  void (*message) (RindSeverity severity, const char *text, gpointer user_data);
  void (*progress) (const RindProgress *progress, gpointer user_data);
} RindListener;

/* Any thread may call any function. */
typedef struct _RindReport RindReport;

RindReport *rind_report_new (const RindListener *listener, gpointer user_data); /* LISTENER may be NULL */
void rind_report_free (RindReport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindReport, rind_report_free)

void rind_report_begin (RindReport *self, const char *stage, gint64 total); /* STAGE is a static string */
void rind_report_advance (RindReport *self, gint64 steps);
void rind_report_message (RindReport *self, RindSeverity severity, const char *format, ...) G_GNUC_PRINTF (3, 4);
void rind_report_failure (RindReport *self, const GError *error); /* a cancellation is not passed on */

guint rind_report_get_n_failures (RindReport *self);
GCancellable *rind_report_get_cancellable (RindReport *self);
gboolean rind_report_is_cancelled (RindReport *self, GError **error); /* sets G_IO_ERROR_CANCELLED */
