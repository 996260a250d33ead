/* A COCO file as it was parsed, with its ids not yet resolved. */
#pragma once

#include "io/coco/rind-coco-entry.h"

typedef struct
{
  char *id;
  RindAnnotation *annotation; /* the LABEL of each shape is still its category's ID */
  gboolean is_listed;

  /* The size that all its masks have, and the id of the annotation with the first. */
  int mask_width, mask_height;
  char *mask_id;
} RindCocoImage;

typedef struct
{
  const char *id;    /* interned */
  const char *label; /* NULL until it is listed */
  const char *supercategory;
  gboolean is_used;
} RindCocoCategory;

typedef struct
{
  const char *path;
  RindJsonReader *json; /* borrowed while it is read */
  RindDataset *dataset; /* so far with its credits and skipped keys alone */
  RindCocoEntry *entry;
  GHashTable *images, *categories; /* by id */
  gboolean has_images, is_results, results_have_boxes;
  guint n_entries, n_empty_entries;
} RindCocoFile;

RindCocoFile *rind_coco_file_parse (const char *path, RindReport *report, GError **error); /* PATH must outlive it */
void rind_coco_file_free (RindCocoFile *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindCocoFile, rind_coco_file_free)

/* The second half of rind_coco_read (). Parsing needs no truth, so it can run while that is being read. */
RindDataset *rind_coco_file_resolve (RindCocoFile *file, const RindReadOptions *options, RindReport *report,
                                     GError **error);

/* Parses all of JSON, on this thread. */
RindCocoFile *rind_coco_file_read (RindJsonReader *json, const char *path, RindReport *report, GError **error);

RindCocoImage *rind_coco_file_ensure_image (RindCocoFile *self, const char *id);
RindCocoCategory *rind_coco_file_ensure_category (RindCocoFile *self, const char *id);
