/* One truth, any number of models or results files held against it, and all their figures. */
#pragma once

#include "engine/metrics/rind-scoreboard.h"
#include "io/annotations/rind-annotation.h"
#include "io/rind-report.h"

typedef struct
{
  RindAnnotation *annotation;
  RindFruitSet *fruit;    /* in the order of the annotation's instances */
  gboolean is_light_poor; /* by its pixels; a flag wins over this */
  int n_drawn_by_model;
} RindTruthPhoto;

typedef enum
{
  RIND_CORRECTION_ACCEPTED,
  RIND_CORRECTION_EDITED,
  RIND_CORRECTION_DELETED,
  RIND_CORRECTION_ADDED,
  RIND_N_CORRECTIONS,
} RindCorrection;

/* What people did with a model's proposals. */
typedef struct
{
  gint64 counts[RIND_N_CORRECTIONS];
} RindCorrections;

/* One model or results file. Its arrays have an item for each photo of the truth. */
typedef struct
{
  char *name;
  const char *model_id;         /* interned; NULL where no model is known */
  RindAnnotation **annotations; /* its predictions, those below the threshold too, in the order of the judged fruit */
  RindJudgement **judgements;
  RindScoreboard *scoreboard;
  int n_flattered;              /* photos whose truth this model drew: they have corrections instead of AP */
  RindCorrections *corrections; /* on those photos, for each group of the scoreboard */
} RindContender;

/* Counted by reference and unchanged once made, so any thread may read it while the next one is being made. */
typedef struct
{
  RindRules rules;
  GPtrArray *labels; /* interned names; a fruit's LABEL is an index into these */
  int n_photos, n_contenders;
  RindTruthPhoto *photos;
  RindContender *contenders;
  gint64 n_drawn_by_model; /* true fruit that began as a model's outline */
} RindEvaluation;

/* What a contender is made from. */
typedef struct
{
  char *name;
  const char *model_id;   /* interned, or NULL */
  GPtrArray *annotations; /* a RindAnnotation for each photo of the truth */
  const char *only_label; /* interned; NULL unless these are a model's predictions, and it gives them all one label */
} RindEntrant;

/* TRUTH holds one or more RindAnnotations, and ENTRANTS RindEntrants. LABELS gives the labels' order; others are added
 * to a copy. Photos are read only to judge their light, and only where they have been found. NULL if REPORT is
 * cancelled. */
RindEvaluation *rind_evaluation_new (const GPtrArray *truth, const GPtrArray *labels, const GArray *entrants,
                                     const RindRules *rules, RindReport *report);

/* The same evaluation after a person has changed the truth of photo INDEX. Judges only that photo again. */
RindEvaluation *rind_evaluation_new_updated (const RindEvaluation *self, int index, const RindAnnotation *annotation);

RindEvaluation *rind_evaluation_ref (const RindEvaluation *self);
void rind_evaluation_unref (RindEvaluation *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindEvaluation, rind_evaluation_unref)

/* Of any group, labels included. The title is translated. */
RindName rind_evaluation_get_group_name (const RindEvaluation *self, int group);

/* Whether GROUP is worth a row or a bar: it was measured, and some contender has a photo in it. */
gboolean rind_evaluation_has_group (const RindEvaluation *self, int group);

/* The index of the photo called NAME, which may lack its folders unless two photos then fit. Otherwise -1. */
int rind_evaluation_find_photo (const RindEvaluation *self, const char *name, GError **error);
