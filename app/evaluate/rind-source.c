/* Parses a COCO file of predictions on a thread of its own, while the truth is being read. */
#include "app/evaluate/rind-source.h"

#include <sys/resource.h>

#include "io/coco/rind-coco-file.h"

#define YIELDING 5 /* niceness */

struct _RindSource
{
  const char *path, *images_dir;
  RindReport *report;
  GThread *parser; /* until it is joined; NULL for other formats */
  GError *error;   /* the parser's */
};

static gpointer
parse (gpointer data)
{
  RindSource *self = data;

  /* Results are parsed on all cores but the truth on one, which it should have to itself. On Linux this sets only the
   * calling thread, and those that it starts. */
  setpriority (PRIO_PROCESS, 0, getpriority (PRIO_PROCESS, 0) + YIELDING);
  return rind_coco_file_parse (self->path, self->report, &self->error);
}

RindSource *
rind_source_open (const char *path, const char *images_dir, RindReport *report)
{
  RindSource *self = g_new (RindSource, 1);
  RindFormat format;

  *self = (RindSource){ .path = path, .images_dir = images_dir, .report = report };
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR) && rind_dataset_recognise (path, images_dir, &format, NULL)
      && format == RIND_FORMAT_COCO)
    self->parser = g_thread_new ("predictions", parse, self);
  return self;
}

void
rind_source_free (RindSource *self)
{
  RindCocoFile *unread = self->parser != NULL ? g_thread_join (self->parser) : NULL;

  g_clear_pointer (&unread, rind_coco_file_free);
  g_clear_error (&self->error);
  g_free (self);
}

const char *
rind_source_get_path (const RindSource *self)
{
  return self->path;
}

RindDataset *
rind_source_read (RindSource *self, const RindDataset *truth, GError **error)
{
  RindReadOptions options = { .images_dir = self->images_dir, .needs_no_photos = TRUE, .truth = truth };

  if (self->parser == NULL)
    return rind_dataset_read (self->path, &options, self->report, error);

  g_autoptr (RindCocoFile) file = g_thread_join (g_steal_pointer (&self->parser));
  if (file != NULL)
    return rind_coco_file_resolve (file, &options, self->report, error);
  g_propagate_error (error, g_steal_pointer (&self->error));
  return NULL;
}
