/* One photo's predictions held against its truth: which go together, how well, and what went wrong. */
#pragma once

#include "engine/metrics/rind-groups.h"

#define RIND_FOUND_IOU 0.5  /* a fruit is found from here, */
#define RIND_RIGHT_IOU 0.75 /* and its outline is no failure from here */

typedef enum
{
  RIND_MEASURE_SEGM = 1 << 0,      /* COCO's figures for masks */
  RIND_MEASURE_BBOX = 1 << 1,      /* and for boxes */
  RIND_MEASURE_BOUNDARY = 1 << 2,  /* boundary mIoU, Boundary IoU and vertex distance */
  RIND_MEASURE_COUNTS = 1 << 3,    /* precision, recall, count error and confusion */
  RIND_MEASURE_FAILURES = 1 << 4,  /* their kinds and costs */
  RIND_MEASURE_OCCLUSION = 1 << 5, /* splits by level, cause, scene and condition; the truth must have been surveyed */
  RIND_MEASURE_COCO = RIND_MEASURE_SEGM | RIND_MEASURE_BBOX,
  RIND_MEASURE_ALL = (1 << 6) - 1,
} RindMeasures;

typedef struct
{
  RindMeasures measures;
  double min_score; /* the working threshold, which COCO's figures ignore */
  gboolean ignores_labels;
} RindRules;

typedef enum
{
  RIND_FAILURE_MISSED,
  RIND_FAILURE_FALSE,
  RIND_FAILURE_DUPLICATE,
  RIND_FAILURE_MERGED,
  RIND_FAILURE_SPLIT,
  RIND_FAILURE_LEAKED,
  RIND_FAILURE_CUT_SHORT,
  RIND_FAILURE_WRONG_LABEL,
  RIND_N_FAILURE_KINDS,
} RindFailureKind;

extern const RindName rind_failure_names[RIND_N_FAILURE_KINDS];

/* A merge has further truths and a split further predictions: those whose verdicts name this failure. */
typedef struct
{
  RindFailureKind kind;
  int truth;      /* -1 for a false one; of a duplicate, the fruit that it repeats */
  int prediction; /* -1 for a miss */
  double iou;
  double severity; /* from 0 to 1: how sure the model was, times how wrong */
  RindBox bounds;  /* of all that takes part */
  RindMembership groups;
} RindFailure;

/* What became of one true fruit or one prediction, at the working threshold. */
typedef struct
{
  int partner; /* the one on the other side that it is paired with at RIND_FOUND_IOU, whatever its label, or -1 */
  double iou;  /* with its partner, or else in its failure, or 0 */
  int failure; /* an index into the failures, or -1 */
  gboolean is_counted;   /* all but crowds, predictions on crowds, and predictions below the threshold */
  gboolean is_found;     /* it has a partner, and their labels agree */
  RindMembership groups; /* a prediction has its own size, and otherwise the groups of the fruit it is about */
  double boundary_iou, vertex_distance; /* of a true fruit that is found; the distance is in the photo's pixels */
} RindVerdict;

/* A prediction and a true fruit that share pixels, or whose boxes do. Against a crowd, IoU is the share of the
 * prediction that lies on it. */
typedef struct
{
  int prediction, truth;
  double iou;
  double overlap; /* an area */
} RindPair;

/* The pixels that are on the 8-pixel lines of both the truth and the predictions, of either, and in the photo. */
typedef struct
{
  gint64 both, either, all;
} RindLinePixels;

/* What one photo has of one group. */
typedef struct
{
  int group;
  int n_fruit, n_predictions; /* those that are counted */
} RindShare;

/* Counted by reference and unchanged once made. Whatever the rules' measures do not need is empty. */
typedef struct
{
  RindFruitSet *truth, *predicted;
  RindVerdict *truths, *predictions;      /* one for each fruit of those sets */
  GArray *failures;                       /* RindFailure */
  int *order;                             /* the predictions by falling score */
  GArray *mask_pairs, *box_pairs;         /* RindPair: by prediction in that order, then by falling IoU */
  GArray *shares;                         /* RindShare: of RIND_GROUP_ALL first, then of each group that is there */
  RindLinePixels (*lines)[RIND_N_SCALES]; /* for each share, or NULL */
  gboolean is_flattered; /* the model drew this truth, so the photo stays out of AP. The caller's to set */
} RindJudgement;

RindJudgement *rind_judgement_new (const RindFruitSet *truth, const RindFruitSet *predicted, const RindRules *rules);
RindJudgement *rind_judgement_ref (const RindJudgement *self);
void rind_judgement_unref (RindJudgement *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindJudgement, rind_judgement_unref)
