/* Points, boxes and closed rings. x runs right and y down; (0, 0) is the first pixel's top left corner. */
#pragma once

#include <glib.h>

#define RIND_N_VERTICES 128 /* of every contour that a network proposes */

typedef struct
{
  double x, y;
} RindPoint;

typedef struct
{
  double x0, y0, x1, y1;
} RindBox;

/* A closed polyline whose last point is not a repeat of the first. Counted by reference, from any thread. Whoever
 * makes a ring fills it in; once shared it never changes. */
typedef struct
{
  int n_points;
  gatomicrefcount references;
  RindPoint points[];
} RindRing;

RindRing *rind_ring_new (const RindPoint *points, int n_points); /* POINTS may be NULL, to be filled in */
RindRing *rind_ring_new_from_box (RindBox box);
RindRing *rind_ring_ref (const RindRing *ring);
void rind_ring_unref (RindRing *ring);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindRing, rind_ring_unref)

/* An empty array that unrefs its rings. */
GPtrArray *rind_ring_array_new (void);

gboolean rind_ring_equal (const RindRing *a, const RindRing *b);
RindBox rind_ring_bounds (const RindRing *ring);
double rind_ring_signed_area (const RindRing *ring); /* positive when clockwise on screen */
double rind_ring_perimeter (const RindRing *ring);
gboolean rind_ring_contains (const RindRing *ring, RindPoint point); /* by the even-odd rule */

/* Each point times SCALE, plus OFFSET. */
RindRing *rind_ring_transform (const RindRing *ring, RindPoint scale, RindPoint offset);

/* N_POINTS points evenly spaced along the ring, the first on its first point. */
RindRing *rind_ring_resample (const RindRing *ring, int n_points);

/* A place on a ring: FRACTION of the way from point EDGE to the next. */
typedef struct
{
  int edge;
  double fraction;
  RindPoint point;
  double distance;
} RindRingPlace;

/* The place nearest to POINT, and its distance from it. */
RindRingPlace rind_ring_nearest (const RindRing *ring, RindPoint point);

double rind_point_distance (RindPoint a, RindPoint b);
RindPoint rind_point_between (RindPoint a, RindPoint b, double fraction);

double rind_box_area (RindBox box); /* 0 if the box is inside out */
RindBox rind_box_intersect (RindBox a, RindBox b);
RindBox rind_box_unite (RindBox a, RindBox b);
double rind_box_iou (RindBox a, RindBox b);
