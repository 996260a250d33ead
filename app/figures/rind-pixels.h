/* Between Rind's images and cairo's opaque image surfaces. */
#pragma once

#include "app/figures/rind-sheet.h"
#include "engine/image/rind-image.h"

cairo_surface_t *rind_image_dup_surface (const RindImage *image);
RindImage *rind_image_new_from_surface (cairo_surface_t *surface);
