/* Zooms and pans within limits. */
#include "app/drawing/rind-viewport.h"

#define FIT_MARGIN 8    /* so that outlines along the photo's edges can be grabbed from both sides */
#define SHOWN_SHARE 0.6 /* of the area, that a box being shown takes */
#define MAX_SHOWING_ZOOM 12.0

static double
get_fitting_zoom (const RindViewport *view)
{
  double width = view->width - 2 * FIT_MARGIN, height = view->height - 2 * FIT_MARGIN;

  if (MIN (width, height) <= 0 || MIN (view->photo_width, view->photo_height) <= 0)
    return 0;
  return MIN (MIN (width / view->photo_width, height / view->photo_height), RIND_MAX_ZOOM);
}

/* A small photo, which fitting enlarges, can still be seen pixel for pixel. */
static double
limit_zoom (const RindViewport *view, double zoom)
{
  double fitting = get_fitting_zoom (view);

  return fitting > 0 ? CLAMP (zoom, MIN (fitting, 1.0 / view->scale), RIND_MAX_ZOOM) : 0;
}

static RindViewport
settle (RindViewport view)
{
  RindPoint size = { view.photo_width * view.zoom, view.photo_height * view.zoom };
  RindPoint middle = { view.width / 2.0, view.height / 2.0 };

  if (view.zoom <= get_fitting_zoom (&view))
    view.origin = (RindPoint){ middle.x - size.x / 2, middle.y - size.y / 2 };
  view.origin = rind_box_clamp ((RindBox){ middle.x - size.x, middle.y - size.y, middle.x, middle.y }, view.origin);
  view.origin.x = round (view.origin.x * view.scale) / view.scale;
  view.origin.y = round (view.origin.y * view.scale) / view.scale;
  return view;
}

/* Puts the point PHOTO at the point AREA. */
static RindViewport
place (RindViewport view, double zoom, RindPoint photo, RindPoint area)
{
  view.zoom = limit_zoom (&view, zoom);
  view.origin = (RindPoint){ area.x - photo.x * view.zoom, area.y - photo.y * view.zoom };
  return settle (view);
}

RindBox
rind_viewport_get_visible (const RindViewport *view)
{
  return rind_box_spanning (rind_viewport_to_photo (view, (RindPoint){ 0, 0 }),
                            rind_viewport_to_photo (view, (RindPoint){ view->width, view->height }));
}

gboolean
rind_viewport_is_fitted (const RindViewport *view)
{
  return view->zoom == get_fitting_zoom (view);
}

RindViewport
rind_viewport_fit (RindViewport view)
{
  view.zoom = get_fitting_zoom (&view);
  return settle (view);
}

RindViewport
rind_viewport_resize (RindViewport view, int width, int height, int scale)
{
  RindViewport resized = view;

  resized.width = width;
  resized.height = height;
  resized.scale = scale;
  if (rind_viewport_is_fitted (&view))
    return rind_viewport_fit (resized);
  return place (resized, view.zoom, rind_viewport_to_photo (&view, (RindPoint){ view.width / 2.0, view.height / 2.0 }),
                (RindPoint){ width / 2.0, height / 2.0 });
}

RindViewport
rind_viewport_zoom (RindViewport view, double zoom, RindPoint anchor)
{
  return view.zoom > 0 ? place (view, zoom, rind_viewport_to_photo (&view, anchor), anchor) : view;
}

RindViewport
rind_viewport_pan (RindViewport view, RindPoint offset)
{
  view.origin = (RindPoint){ view.origin.x + offset.x, view.origin.y + offset.y };
  return settle (view);
}

RindViewport
rind_viewport_show (RindViewport view, RindBox box)
{
  double zoom = SHOWN_SHARE * MIN (view.width / MAX (box.x1 - box.x0, 1), view.height / MAX (box.y1 - box.y0, 1));

  return place (view, MAX (MIN (zoom, MAX_SHOWING_ZOOM), get_fitting_zoom (&view)),
                (RindPoint){ (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2 },
                (RindPoint){ view.width / 2.0, view.height / 2.0 });
}
