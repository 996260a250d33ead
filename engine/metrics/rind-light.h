/* StrawSnake's poor light: large areas of shadow or of highlight. */
#pragma once

#include "engine/image/rind-image.h"

#define RIND_LIGHT_SIDE 64 /* an image of this long side is enough to tell */

gboolean rind_light_is_poor (const RindImage *image);
