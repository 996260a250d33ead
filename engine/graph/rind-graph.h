/* A network as a graph of tensors. The graph owns them, and keeps the first error for the caller to check once. */
#pragma once

#include "engine/graph/rind-model.h"

typedef struct _RindGraph RindGraph;
typedef struct _RindTensor RindTensor;

/* An op and its one result. */
struct _RindTensor
{
  RindGraph *graph;
  int index; /* in the graph, where inputs come before their readers */
  RindOp op;
  RindParameters parameters;
  RindTensor *inputs[RIND_MAX_INPUTS]; /* NULL where left out */
  int n_inputs;
  RindDims dims;
  RindType type;
  gboolean is_output;
  gboolean is_external; /* lives in the caller's memory, beyond one run */

  /* Of a weight. */
  const char *name;
  const RindWeight *weight;
  const RindTensor *folded; /* the batch norm that is folded into it, or NULL */
};

struct _RindGraph
{
  RindModel *model;
  RindType map_type; /* of activations. Coordinates and scores are always RIND_FLOAT32 */
  GPtrArray *tensors;
  GHashTable *named;
  GStringChunk *names;
  GError *error;
};

RindGraph *rind_graph_new (RindModel *model, RindType map_type);
void rind_graph_free (RindGraph *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindGraph, rind_graph_free)

gboolean rind_graph_check (const RindGraph *self, GError **error);
RindTensor *rind_graph_lookup (const RindGraph *self, const char *name); /* or NULL */

/* A place in the network, such as "neck.refine". Weights and results are named after theirs. */
typedef struct
{
  RindGraph *graph;
  const char *path;
} RindScope;

RindScope rind_graph_get_scope (RindGraph *self);
RindScope rind_enter (RindScope scope, const char *format, ...) G_GNUC_PRINTF (2, 3);
RindTensor *rind_name (RindScope scope, RindTensor *tensor); /* for rind_graph_lookup; returns TENSOR */

RindTensor *rind_input (RindScope scope, RindDims dims, RindType type);
RindTensor *rind_weight (RindScope scope, const char *name, RindDims dims);
RindTensor *rind_apply (RindOp op, RindTensor *const *inputs, int n_inputs, RindParameters parameters);

/* RIND_APPLY (RIND_OP_WRAP, (x), .offset = 4) */
#define RIND_LIST(...)                                                                                                 \
  (RindTensor *[]) { __VA_ARGS__ }
#define RIND_APPLY(op, inputs, ...)                                                                                    \
  rind_apply (op, RIND_LIST inputs, G_N_ELEMENTS ((RIND_LIST inputs)), (RindParameters){ __VA_ARGS__ })

gsize rind_tensor_get_size (const RindTensor *tensor); /* in bytes */
