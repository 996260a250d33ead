/* What the two papers' networks have in common: they encode views, and outline prompts on their maps. */
#pragma once

#include "engine/graph/rind-graph.h"

#define RIND_N_FEATURES 64
#define RIND_MAX_CONTOUR_STAGES 6

enum
{
  RIND_MAP_FEATURES,
  RIND_MAP_SHAPES, /* only where prompts are centres */
  RIND_MAX_MAPS,
};

typedef struct
{
  RindTensor *maps[RIND_MAX_MAPS]; /* what outlining reads */
  RindTensor *detector; /* a heat map [n, h, w, labels] or rows of RindDetection; its inputs are the logits */
} RindEncoding;

/* What outlining looks at. */
typedef struct
{
  RindTensor *const *maps;
  RindTensor *owners; /* the image that each contour is in, [count, 1, 1, 1]; NULL where there is only one */

  /* In training: spoils the contour that a step is given, and may pin some of its vertices. */
  RindTensor *(*coach) (gpointer data, RindTensor *contour, RindTensor **pinned);
  gpointer coach_data;
} RindSight;

/* What a stage is taught. */
typedef struct
{
  const char *name;
  enum
  {
    RIND_LESSON_NONE,
    RIND_LESSON_EXTREMES, /* the truth's four extreme points */
    RIND_LESSON_VERTICES, /* each vertex its own true vertex */
    RIND_LESSON_MATCHING, /* the dynamic matching loss */
  } kind;
  float weight;
} RindLesson;

typedef struct
{
  const char *name; /* to be translated */
  RindLesson lesson;
  RindTensor *given; /* the contour that it started from, or NULL */
  RindTensor *contour;
} RindStage;

typedef struct
{
  int n_stages;
  RindStage stages[RIND_MAX_CONTOUR_STAGES];
  RindTensor *errors; /* of the last stage */
} RindOutlining;

typedef struct
{
  RindTensor *contour;
  RindTensor *errors; /* [count, 1, vertices, 1], in pixels */
} RindDeformation;

/* The graph's model gives the labels and the ablation. */
typedef struct
{
  const char *name;
  int n_snakes;

  /* PIXELS are RGB bytes [n, h, w, 3], with h and w multiples of 32. */
  RindEncoding (*encode) (RindScope scope, RindTensor *pixels);

  /* PROMPTS are boxes [count, 1, 1, 4] or centres [count, 1, 1, 2], as the detector gives them. */
  RindOutlining (*outline) (RindScope scope, const RindSight *sight, RindTensor *prompts);

  /* One snake alone. PINNED is NULL, or 1 at the vertices that must stay. */
  RindDeformation (*deform) (RindScope scope, int snake, const RindSight *sight, RindTensor *contour,
                             RindTensor *pinned);
} RindArchitecture;

extern const RindArchitecture rind_green_fruit, rind_strawsnake;

/* For the architectures. */
RindTensor *rind_sample (const RindSight *sight, int map, RindTensor *points);
RindTensor *rind_hand_over (const RindSight *sight, RindTensor *contour, RindTensor **pinned); /* PINNED may be NULL */
void rind_add_snakes (RindScope scope, const RindArchitecture *architecture, const RindSight *sight,
                      const RindStage *snakes, RindOutlining *outlining);

/* An architecture as one model has it. */
typedef struct
{
  const RindArchitecture *architecture;
  int n_maps;
  gboolean detects_boxes;
  const char *stage_names[RIND_MAX_CONTOUR_STAGES];
} RindNetwork;

/* Fails unless the model has all the network's weights. */
gboolean rind_network_init (RindNetwork *self, RindModel *model, GError **error);
int rind_network_get_prompt_size (const RindNetwork *self);

/* The smallest graph of the whole network, which lists its weights even if MODEL lacks them. */
RindGraph *rind_network_sketch (RindNetwork *self, RindModel *model, GError **error);
