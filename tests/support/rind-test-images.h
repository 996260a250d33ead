/* Images and photo files for the C tests. */
#pragma once

#include "engine/image/rind-image.h"

RindImage *rind_test_random_image (GRand *random, int width, int height);
RindRegion rind_test_random_region (GRand *random, int width, int height); /* not empty, and inside */

/* Red rises from 0 at the left edge to 255 at the right, and green likewise downwards: a colour tells its place. */
RindImage *rind_test_gradient_image (int width, int height);

/* Writes such an image to the scratch file NAME, as PNG or JPEG by its ending, and returns its path. */
char *rind_test_write_photo (const char *name, int width, int height);

/* The greatest difference between two images, which must be of one size. */
int rind_test_compare_images (const RindImage *a, const RindImage *b);
