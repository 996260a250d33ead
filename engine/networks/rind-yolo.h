/* YOLOv8-n, StrawSnake's detector. */
#pragma once

#include "engine/graph/rind-graph.h"

typedef struct
{
  RindTensor *fine;       /* the backbone's map at stride 4 */
  RindTensor *coarse;     /* the neck's map at stride 8 */
  RindTensor *detections; /* a RindDetection for each cell at strides 8, 16 and 32 */
} RindYolo;

RindYolo rind_yolo (RindScope scope, RindTensor *x, int n_labels);
RindTensor *rind_c2f (RindScope scope, RindTensor *x, int width, int depth, gboolean is_residual);
