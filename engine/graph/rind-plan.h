/* A graph as a list of steps, with a place in memory for every tensor. */
#pragma once

#include "engine/graph/rind-graph.h"

/* Where a tensor is: inside OWNER, which is the tensor itself unless it is a slice, a reshape or part of a concat. */
typedef struct
{
  const RindTensor *owner;
  gsize offset; /* in bytes, from the owner's start */
  int pitch;
} RindPlace;

typedef struct
{
  RindCall call; /* without data until it is run */
  const RindTensor *tensor;
  RindPlace in[RIND_MAX_INPUTS], out;
  gpointer kernel; /* the back end's */
} RindStep;

typedef struct
{
  RindGraph *graph;
  GArray *steps;        /* RindStep */
  RindPlace *places;    /* by tensor index */
  gsize *arena_offsets; /* by tensor index, for owners that are neither weights nor external */
  gsize arena_size;
} RindPlan;

/* Whether a back end can compute TENSOR from and into slices of channels. */
typedef gboolean (*RindTakesSlices) (const RindTensor *tensor);

/* Takes GRAPH, and plans the work that its outputs need. Without TAKES_SLICES no two tensors share a place. */
RindPlan *rind_plan_new (RindGraph *graph, RindTakesSlices takes_slices);
void rind_plan_free (RindPlan *self);
