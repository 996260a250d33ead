/* A trained network: its architecture, labels and named weights. Unchanged once shared; any thread may read it. */
#pragma once

#include <gio/gio.h>

#include "engine/graph/rind-call.h"

/* An array as PyTorch lays it out: [outputs, inputs, height, width], with ones for the axes that it lacks. */
typedef struct
{
  int shape[4];
  GBytes *values; /* floats, or signed bytes where there are SCALES */
  GBytes *scales; /* one float for each output, or NULL */
} RindWeight;

/* As floats, in the graph's order: [outputs, height, width, inputs]. */
RindDims rind_weight_get_dims (const RindWeight *weight);
float *rind_weight_dup_values (const RindWeight *weight);

/* The papers' ablations. All zero is the whole network. */
typedef struct
{
  gboolean lacks_pab_fpn, lacks_cmad;             /* green-fruit */
  gboolean lacks_dsconv, lacks_mfrb, has_centres; /* strawsnake */
  RindStartShape start_shape;                     /* strawsnake, from boxes */
} RindAblation;

typedef struct
{
  char *name;         /* a bundled model's name, or the file's stem */
  char *path;         /* of its file */
  char *id;           /* a digest of the file, the same wherever the file is */
  char *architecture; /* "green-fruit" or "strawsnake" */
  RindAblation ablation;
  GStrv labels;
  char *licence;       /* or NULL */
  char *provenance;    /* or NULL */
  GHashTable *weights; /* name to RindWeight */
} RindModel;

RindModel *rind_model_new (void);
RindModel *rind_model_new_like (const RindModel *model); /* with its architecture, ablation, labels and licence */
RindModel *rind_model_ref (RindModel *model);
void rind_model_unref (RindModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindModel, rind_model_unref)

void rind_model_add_weight (RindModel *model, const char *name, RindWeight weight); /* takes its bytes */
void rind_model_share_weight (RindModel *model, const char *name, const RindWeight *weight);
void rind_model_add_values (RindModel *model, const char *name, RindDims dims,
                            const float *values); /* in the graph's order */
