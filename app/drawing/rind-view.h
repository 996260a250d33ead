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
} RindView;

static inline RindPoint
rind_view_to_area (const RindView *view, RindPoint photo)
{
  return (RindPoint){ view->origin.x + photo.x * view->zoom, view->origin.y + photo.y * view->zoom };
}

static inline RindPoint
rind_view_to_photo (const RindView *view, RindPoint area)
{
  return (RindPoint){ (area.x - view->origin.x) / view->zoom, (area.y - view->origin.y) / view->zoom };
}

RindBox rind_view_get_visible (const RindView *view); /* in the photo's pixels, and maybe beyond its edges */
gboolean rind_view_is_fitted (const RindView *view);

/* Each returns a changed view, in which the photo covers the middle of the area and starts on a device pixel. Zooming
 * out stops at the whole photo, which is centred and does not pan. */
RindView rind_view_fit (RindView view);
RindView rind_view_resize (RindView view, int width, int height, int scale); /* keeps a fit, or else the middle */
RindView rind_view_zoom (RindView view, double zoom, RindPoint anchor);      /* ANCHOR, in the area, stays put */
RindView rind_view_pan (RindView view, RindPoint offset);
RindView rind_view_show (RindView view, RindBox box); /* BOX of the photo, with some of its surroundings */
