/* The photo that an annotation is of. */
#pragma once

#include <gio/gio.h>

#include "engine/image/rind-image.h"
#include "io/annotations/rind-annotation.h"

/* As rind_photo_load, from the image that the labels embed or else the photo's file. Fails if there is neither. */
RindImage *rind_annotation_load_photo (const RindAnnotation *annotation, int least_side, GCancellable *cancellable,
                                       GError **error);
