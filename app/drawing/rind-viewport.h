/* How a photo lies in an area, such as a widget or a figure: its zoom and its place. */
#pragma once

#include "engine/geometry/editing/rind-boxes.h"

#define RIND_MAX_ZOOM 64.0

/* Lengths in the area are logical pixels, each of SCALE by SCALE device pixels. */
typedef struct
{
  RindPoint origin; /* of the photo, in the area */
  double zoom;      /* 0 while the photo or the area is empty */
  int photo_width, photo_height;
  int width, height, scale;
} RindViewport;

static inline RindPoint
rind_viewport_to_area (const RindViewport *view, RindPoint photo)
{
  return (RindPoint){ view->origin.x + photo.x * view->zoom, view->origin.y + photo.y * view->zoom };
}

static inline RindPoint
rind_viewport_to_photo (const RindViewport *view, RindPoint area)
{
  return (RindPoint){ (area.x - view->origin.x) / view->zoom, (area.y - view->origin.y) / view->zoom };
}

RindBox rind_viewport_get_visible (const RindViewport *view); /* in the photo's pixels, and maybe beyond its edges */
gboolean rind_viewport_is_fitted (const RindViewport *view);

/* Each returns a changed view, in which the photo covers the middle of the area and starts on a device pixel. Zooming
 * out stops at the whole photo, which is centred and does not pan. */
RindViewport rind_viewport_fit (RindViewport view);
RindViewport rind_viewport_resize (RindViewport view, int width, int height,
                                   int scale); /* keeps a fit, or else the middle */
RindViewport rind_viewport_zoom (RindViewport view, double zoom, RindPoint anchor); /* ANCHOR, in the area, stays put */
RindViewport rind_viewport_pan (RindViewport view, RindPoint offset);
RindViewport rind_viewport_show (RindViewport view, RindBox box); /* BOX of the photo, with some of its surroundings */
