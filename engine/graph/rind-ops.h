/* The op table: what holds for an op on every back end. */
#pragma once

#include "engine/graph/rind-graph.h"

typedef enum
{
  RIND_RESULT_LIKE_INPUT,
  RIND_RESULT_MAP,   /* of the graph's type for activations */
  RIND_RESULT_EXACT, /* coordinates and scores */
} RindResult;

typedef struct
{
  const char *name;
  RindResult result;
  RindDims (*shape) (const RindTensor *tensor);

  /* Adds to the graph the gradient of one of TENSOR's inputs, given its own. NULL where no gradient flows. */
  RindTensor *(*gradient) (RindTensor *tensor, int input, RindTensor *gradient);
} RindOpInfo;

const RindOpInfo *rind_op_get_info (RindOp op);
