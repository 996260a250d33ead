/* Ellipses fitted to weighted points by least squares, leaning towards a circle where the points say little. */
#pragma once

#include <math.h>

#include "engine/geometry/rind-ring.h"

/* The points p where (p - CENTRE)ᵀ [1 + U, V; V, 1 - U] (p - CENTRE) = RADIUS². U and V are 0 for a circle. */
typedef struct
{
  RindPoint centre;
  double radius, u, v;
} RindEllipse;

#define RIND_ELLIPSE_TERMS 5

/* The normal equations of a fit, whose last column is the right-hand side. Start from zeros. */
typedef struct
{
  double sums[RIND_ELLIPSE_TERMS][RIND_ELLIPSE_TERMS + 1];
} RindEllipseFit;

/* Points should be about 1 from the origin. */
void rind_ellipse_fit_add (RindEllipseFit *fit, RindPoint point, double weight);
void rind_ellipse_fit_merge (RindEllipseFit *fit, const RindEllipseFit *other);

/* ROUNDNESS weighs the lean towards a circle against the points' weights. FALSE if no ellipse fits. */
gboolean rind_ellipse_fit_solve (RindEllipseFit fit, double roundness, RindEllipse *ellipse);

double rind_ellipse_area (const RindEllipse *ellipse);
RindPoint rind_ellipse_point_towards (const RindEllipse *ellipse, double angle); /* as seen from its centre */

/* How far each of the points (XS, YS) is outside the ellipse, along the ray from its centre; negative inside. */
static inline void
rind_ellipse_measure (const RindEllipse *ellipse, const float *xs, const float *ys, int n_points, float *distances)
{
  float centre_x = ellipse->centre.x, centre_y = ellipse->centre.y, radius = ellipse->radius;
  float u = ellipse->u, v = ellipse->v;

#pragma omp simd
  for (int i = 0; i < n_points; i++)
    {
      float x = xs[i] - centre_x, y = ys[i] - centre_y, square = x * x + y * y + 1e-12F;

      distances[i] = sqrtf (square) - radius * sqrtf (square / (square + u * (x * x - y * y) + 2 * v * x * y));
    }
}
