/* What the two papers' networks have in common: they encode a view, and outline prompts on its maps. */
#pragma once

#include "engine/graph/rind-graph.h"

#define RIND_N_FEATURES 64
#define RIND_MAX_MAPS 2
#define RIND_MAX_CONTOUR_STAGES 6

typedef struct
{
  RindTensor *maps[RIND_MAX_MAPS]; /* what outlining reads; the features come first */
  RindTensor *detector;            /* a heat map [1, h, w, labels], or rows of RindDetection */
} RindEncoding;

typedef struct
{
  RindTensor *contour;
  RindTensor *errors; /* [count, 1, vertices, 1], in pixels */
} RindDeformation;

typedef struct
{
  int n_stages;
  RindTensor *stages[RIND_MAX_CONTOUR_STAGES];
  RindTensor *errors; /* of the last */
} RindOutlining;

typedef struct
{
  const char *architecture;
  int n_maps, n_snakes;
  gboolean detects_boxes; /* a prompt is [count, 1, 1, 4] if so, and a centre [count, 1, 1, 2] if not */
  const char *stage_names[RIND_MAX_CONTOUR_STAGES];

  /* PIXELS are RGB bytes [1, h, w, 3], with h and w multiples of 32. */
  RindEncoding (*encode) (RindScope scope, RindTensor *pixels, int n_labels);
  RindOutlining (*outline) (RindScope scope, RindTensor *const *maps, RindTensor *prompts);

  /* One snake alone. PINNED is NULL, or 1 at the vertices that must stay. */
  RindDeformation (*deform) (RindScope scope, int snake, RindTensor *features, RindTensor *contour, RindTensor *pinned);
} RindNetwork;

extern const RindNetwork rind_green_fruit, rind_strawsnake;

/* The network of MODEL's architecture, once it is known that the model has all its weights. */
const RindNetwork *rind_network_for_model (RindModel *model, GError **error);

/* Runs all the snakes from the last stage so far. */
void rind_network_add_snakes (const RindNetwork *self, RindScope scope, RindTensor *features, RindOutlining *outlining);
