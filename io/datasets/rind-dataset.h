/* The labels of many photos, from a source in any format. */
#pragma once

#include "io/annotations/rind-annotation.h"
#include "io/rind-report.h"

typedef struct
{
  GPtrArray *annotations; /* RindAnnotation */
  GPtrArray *labels;      /* interned names, in the source's order, unused ones included */
} RindDataset;

RindDataset *rind_dataset_new (void);
void rind_dataset_free (RindDataset *dataset);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindDataset, rind_dataset_free)

typedef struct
{
  const char *images_dir; /* where the photos are, if the source does not lead to them */
  const char *label;      /* for a source that names none */
  gboolean needs_no_photos;
} RindReadOptions;

/* Recognises SOURCE by its content. A photo that is refused is a failure in REPORT, and the others are read. */
RindDataset *rind_dataset_read (const char *source, const RindReadOptions *options, RindReport *report, GError **error);
