/* Training photos in which a pixel tells what it belongs to: white fruit on black. */
#pragma once

#include "engine/training/batches/rind-photo-pool.h"

typedef struct
{
  RindTruthKind kind;
  int n_loads;
} Discs;

RindPhotoSource discs_get_source (Discs *discs, guint n_photos);
