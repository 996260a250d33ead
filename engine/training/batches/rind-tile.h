/* One random look at a training photo. */
#pragma once

#include "engine/training/batches/rind-augmentation.h"
#include "engine/training/batches/rind-specimen.h"

/* A scaled, turned and mirrored part of PHOTO, WIDTH by HEIGHT, with what is seen of its shapes. */
RindSpecimen *rind_tile_cut (const RindSpecimen *photo, int width, int height, const RindAugmentation *augmentation,
                             GRand *random);
