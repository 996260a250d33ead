/* The op table: what holds for an op on every back end. */
#pragma once

#include "engine/graph/rind-gradient-rules.h"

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

  RindGradientRule gradient; /* NULL where no gradient flows */
} RindOpInfo;

const RindOpInfo *rind_op_get_info (RindOp op);
