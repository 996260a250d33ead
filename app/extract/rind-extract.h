/* The job that turns masks into contour labels (StrawSnake, section 4.1). */
#pragma once

#include "engine/geometry/masks/rind-mask-outline.h"
#include "io/datasets/rind-dataset.h"

#define RIND_DEFAULT_TOLERANCE 1.0 /* pixels */

typedef struct
{
  RindReadOptions reading;
  RindOutlineStyle style;
  const char *coco_path;  /* the file to write, or NULL for LabelMe files */
  const char *labels_dir; /* where those go, in sub-folders like the photos', or NULL for beside the photos */
  gboolean replaces;      /* labels that are already there */
} RindExtractOptions;

/* Of what was written. */
typedef struct
{
  guint n_photos, n_fruit;
  double mean_iou; /* of the outlines with their masks */
} RindExtractResult;

char *rind_extract_result_describe (const RindExtractResult *result); /* in one translated sentence */

/* SOURCE is as for rind_masks_read (). A mask that is refused, or a photo whose labels cannot be written, is a failure
 * in REPORT, and the others are done. */
gboolean rind_extract (const char *source, const RindExtractOptions *options, RindExtractResult *result,
                       RindReport *report, GError **error);

/* MASKS, which is one photo as rind_masks_read () gives it, with a polygon for each piece of each fruit. */
RindAnnotation *rind_extract_outlines (const RindAnnotation *masks, RindOutlineStyle style);

/* The sum, over the fruit of MASKS, of the IoU of each with its polygons in OUTLINES. */
double rind_extract_sum_iou (const RindAnnotation *masks, const RindAnnotation *outlines);
