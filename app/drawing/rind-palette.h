/* The colours of labels. */
#pragma once

#include <glib.h>

typedef struct
{
  double red, green, blue;
} RindColour;

/* Any INDEX has a colour, always the same. They stand out on foliage, and the first eight stay apart for people with
 * any of the three colour blindnesses. */
RindColour rind_palette_get_colour (guint index);
