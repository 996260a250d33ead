/* How far training pictures stray from the photos. */
#pragma once

#include <glib.h>

typedef struct
{
  int tile_side;    /* an image is a mosaic of tiles of about this size */
  double focus;     /* the share of tiles that are cut around a fruit; the others may lie anywhere */
  double zoom;      /* scales lie within this natural logarithm of the one that inference uses */
  double turns;     /* the share of tiles that are turned by any angle */
  double colour;    /* the strength of the changes in brightness, saturation and hue; 1 is strong */
  double greening;  /* the share of tiles in which red is drawn towards leaf green */
  double occluders; /* the share of fruit that a pasted leaf or fruit partly hides */
} RindAugmentation;
