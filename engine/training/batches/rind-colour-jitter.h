/* Other light and other cameras. */
#pragma once

#include "engine/image/rind-image.h"
#include "engine/training/batches/rind-augmentation.h"

void rind_colour_jitter (RindImage *image, const RindAugmentation *augmentation, GRand *random); /* in place */
