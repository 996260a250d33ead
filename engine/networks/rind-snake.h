/* One step of contour deformation: DeepSnake, with StrawSnake's DSConv and MFRB as options. */
#pragma once

#include "engine/networks/rind-network.h"

typedef struct
{
  int width;
  gboolean has_dsconv, has_mfrb;
} RindSnakeOptions;

RindDeformation rind_snake (RindScope scope, RindSnakeOptions options, const RindSight *sight, RindTensor *contour,
                            RindTensor *pinned);
