/* Every figure of a group by name. */
#include "app/evaluate/rind-columns.h"

#include <glib/gi18n.h>
#include <math.h>

/* clang-format off */
static const RindColumn coco_columns[] = {
  { { "AP", N_("AP") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ap) },
  { { "AP50", N_("AP50") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ap50) },
  { { "AP75", N_("AP75") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ap75) },
  { { "AR", N_("AR") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ar100) },
  { { "AR1", N_("AR at 1") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ar1) },
  { { "AR10", N_("AR at 10") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ar10) },
  { { "AR_uncapped", N_("AR without a cap") }, RIND_UNIT_PERCENT, offsetof (RindCocoFigures, ar_uncapped) },
  { },
};

#define PERCENT(member) RIND_UNIT_PERCENT, offsetof (RindFigures, member)
#define NUMBER(member) RIND_UNIT_NUMBER, offsetof (RindFigures, member)
#define COUNT(member) RIND_UNIT_COUNT, offsetof (RindFigures, member)

static const RindColumn boundary_columns[] = {
  { { "FG", N_("mIoU FG") }, PERCENT (lines[RIND_SCALE_PHOTO].foreground) },
  { { "BG", N_("mIoU BG") }, PERCENT (lines[RIND_SCALE_PHOTO].background) },
  { { "AVG", N_("mIoU AVG") }, PERCENT (lines[RIND_SCALE_PHOTO].average) },
  { { "FG_1008", N_("mIoU FG at 1008 px") }, PERCENT (lines[RIND_SCALE_STRAWSNAKE].foreground) },
  { { "BG_1008", N_("mIoU BG at 1008 px") }, PERCENT (lines[RIND_SCALE_STRAWSNAKE].background) },
  { { "AVG_1008", N_("mIoU AVG at 1008 px") }, PERCENT (lines[RIND_SCALE_STRAWSNAKE].average) },
  { { "FG_600", N_("mIoU FG at 600 px") }, PERCENT (lines[RIND_SCALE_GREEN_FRUIT].foreground) },
  { { "BG_600", N_("mIoU BG at 600 px") }, PERCENT (lines[RIND_SCALE_GREEN_FRUIT].background) },
  { { "AVG_600", N_("mIoU AVG at 600 px") }, PERCENT (lines[RIND_SCALE_GREEN_FRUIT].average) },
  { { "boundary_IoU", N_("Boundary IoU") }, PERCENT (boundary_iou) },
  { { "vertex_distance", N_("Vertex distance, px") }, NUMBER (vertex_distance[RIND_SCALE_PHOTO]) },
  { { "vertex_distance_1008", N_("Vertex distance at 1008 px") }, NUMBER (vertex_distance[RIND_SCALE_STRAWSNAKE]) },
  { { "vertex_distance_600", N_("Vertex distance at 600 px") }, NUMBER (vertex_distance[RIND_SCALE_GREEN_FRUIT]) },
  { },
};

static const RindColumn count_columns[] = {
  { { "predictions", N_("Predictions") }, COUNT (n_predictions) },
  { { "found", N_("Fruit found") }, COUNT (n_found) },
  { { "precision", N_("Precision") }, PERCENT (precision) },
  { { "recall", N_("Recall") }, PERCENT (recall) },
  { { "F1", N_("F1") }, PERCENT (f1) },
  { { "IoU", N_("Mean IoU") }, PERCENT (mean_iou) },
  { { "count_error", N_("Count error a photo") }, NUMBER (count_error) },
  { { "count_bias", N_("Count bias a photo") }, NUMBER (count_bias) },
  { },
};

const RindSection rind_sections[] = {
  { { "segm", N_("Masks") }, RIND_MEASURE_SEGM, coco_columns, offsetof (RindFigures, segm) },
  { { "bbox", N_("Boxes") }, RIND_MEASURE_BBOX, coco_columns, offsetof (RindFigures, bbox) },
  { { "boundary", N_("Boundaries") }, RIND_MEASURE_BOUNDARY, boundary_columns, 0 },
  { { "counts", N_("At the threshold") }, RIND_MEASURE_COUNTS, count_columns, 0 },
  { },
};

const RindName rind_correction_names[RIND_N_CORRECTIONS] = {
  [RIND_CORRECTION_ACCEPTED] = { "accepted", N_("Accepted") },
  [RIND_CORRECTION_EDITED] = { "edited", N_("Edited") },
  [RIND_CORRECTION_DELETED] = { "deleted", N_("Deleted") },
  [RIND_CORRECTION_ADDED] = { "added", N_("Added") },
};
/* clang-format on */

double
rind_section_get_value (const RindSection *section, const RindColumn *column, const RindFigures *figures)
{
  gconstpointer value = G_STRUCT_MEMBER_P (figures, section->offset + column->offset);

  if (column->unit == RIND_UNIT_COUNT)
    return *(const gint64 *) value;
  return *(const double *) value * (column->unit == RIND_UNIT_PERCENT ? 100 : 1);
}

double
rind_corrections_get_rate (const RindCorrections *corrections, RindCorrection kind)
{
  const gint64 *counts = corrections->counts;
  gint64 whole = counts[RIND_CORRECTION_ACCEPTED] + counts[RIND_CORRECTION_EDITED]
                 + counts[kind == RIND_CORRECTION_ADDED ? RIND_CORRECTION_ADDED : RIND_CORRECTION_DELETED];

  return whole > 0 ? 100.0 * counts[kind] / whole : NAN;
}
