/* The figures of many judged photos, for all their fruit and for each group. */
#pragma once

#include "engine/metrics/rind-judgement.h"

#define RIND_N_RECALLS 101 /* 0, 0.01 and so on to 1 */

/* Shares run from 0 to 1. A figure that was not asked for, or has nothing to be taken from, is NAN. */
typedef struct
{
  double ap, ap50, ap75;
  double ar1, ar10, ar100, ar_uncapped;
  double precision50[RIND_N_RECALLS], precision75[RIND_N_RECALLS]; /* against recall, at those IoUs */
} RindCocoFigures;

typedef struct
{
  double foreground, background, average;
} RindLineFigures;

typedef struct
{
  gint64 n_photos, n_fruit; /* the photos in which the group has a fruit or a counted prediction, or is the scene */
  RindCocoFigures segm, bbox;

  /* The rest is at the working threshold. */
  gint64 n_predictions, n_found;
  double precision, recall, f1;
  double count_error, count_bias; /* predictions less fruit in a photo: the mean size, and the mean */
  double mean_iou, boundary_iou, vertex_distance[RIND_N_SCALES]; /* over the fruit that are found */
  RindLineFigures lines[RIND_N_SCALES];                          /* StrawSnake's boundary mIoU */
  gint64 n_failures[RIND_N_FAILURE_KINDS];
  double costs[RIND_N_FAILURE_KINDS]; /* the mask AP gained by putting one kind right */
} RindFigures;

typedef struct
{
  int truth, predicted; /* labels; -1 for no fruit */
  gint64 count;
} RindConfusion;

typedef struct
{
  int n_groups;      /* RIND_GROUP_LABEL and one for each label */
  GArray *confusion; /* RindConfusion: the cells that are not 0, row by row */
  RindFigures groups[];
} RindScoreboard;

/* Equal scores rank in the order of PHOTOS. Takes far less time than judging did, so after one photo has changed,
 * judge that one and call this again. */
RindScoreboard *rind_scoreboard_new (RindJudgement *const *photos, int n_photos, int n_labels, const RindRules *rules);
void rind_scoreboard_free (RindScoreboard *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindScoreboard, rind_scoreboard_free)
