/* The predictions of many photos by falling score, from which one pass gives COCO's figures for any group. */
#pragma once

#include "engine/metrics/rind-scoreboard.h"

#define RIND_MEND_NOTHING RIND_N_FAILURE_KINDS

typedef struct _RindRanking RindRanking;

RindRanking *rind_ranking_new (RindJudgement *const *photos, int n_photos, int n_labels, const RindRules *rules,
                               gboolean by_box);
void rind_ranking_free (RindRanking *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindRanking, rind_ranking_free)

/* Treats GROUP as COCOeval treats a size range. Each failure of the kind MENDED has its predictions replaced by perfect
 * ones for its true fruit. Leaves FIGURES alone if the group has no truth. Any number of threads may call this. */
void rind_ranking_score (const RindRanking *self, int group, RindFailureKind mended, RindCocoFigures *figures);
