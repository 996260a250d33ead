/* One item of a COCO file's "annotations", or of a results file. */
#pragma once

#include "io/coco/rind-coco-fields.h"

/* Used again for each item, so that reading one allocates only what is kept. */
typedef struct
{
  GString *id, *image_id, *category_id; /* empty if absent */
  double area, score, bbox[4];          /* NAN if absent */
  gboolean is_crowd;
  GPtrArray *shapes;   /* RindShape: one for each ring or mask, or else the box. Their label is still to be set */
  guint n_short_rings; /* left out, in all items so far */

  RindJson *own_data;
  gboolean has_bad_runs;
  GArray *numbers, *runs;
} RindCocoEntry;

RindCocoEntry *rind_coco_entry_new (void);
void rind_coco_entry_free (RindCocoEntry *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindCocoEntry, rind_coco_entry_free)

/* Reads the next value of JSON, where a fault is recorded. Keys that are skipped are counted in DATASET. */
void rind_coco_entry_read (RindCocoEntry *self, RindJsonReader *json, RindDataset *dataset);
