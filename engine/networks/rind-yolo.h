/* YOLOv8-n, StrawSnake's detector. */
#pragma once

#include "engine/graph/rind-graph.h"

#define RIND_N_YOLO_LEVELS 3

typedef struct
{
  RindTensor *fine;                       /* the backbone's map at stride 4 */
  RindTensor *levels[RIND_N_YOLO_LEVELS]; /* the neck's maps at strides 8, 16 and 32 */
} RindYoloPyramid;

RindYoloPyramid rind_yolo_pyramid (RindScope scope, RindTensor *x);
RindTensor *rind_yolo_detect (RindScope scope, const RindYoloPyramid *pyramid); /* a RindDetection for each cell */
RindTensor *rind_c2f (RindScope scope, RindTensor *x, int width, int depth, gboolean is_residual);
