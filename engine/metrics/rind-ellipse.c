/* Fits x² + y² + u (x² - y²) + 2 v x y + d x + e y + f = 0, which is linear in its five unknowns and treats every
 * direction alike. */
#include "engine/metrics/rind-ellipse.h"

#define N RIND_ELLIPSE_TERMS

void
rind_ellipse_fit_add (RindEllipseFit *fit, RindPoint point, double weight)
{
  double x = point.x, y = point.y;
  double terms[N + 1] = { x * x - y * y, 2 * x * y, x, y, 1, -(x * x + y * y) };

#pragma GCC unroll 5
  for (int row = 0; row < N; row++)
#pragma GCC unroll 6
    for (int column = 0; column <= N; column++)
      fit->sums[row][column] += weight * terms[row] * terms[column];
}

void
rind_ellipse_fit_merge (RindEllipseFit *fit, const RindEllipseFit *other)
{
  for (int row = 0; row < N; row++)
    for (int column = 0; column <= N; column++)
      fit->sums[row][column] += other->sums[row][column];
}

/* Gaussian elimination. Normal equations are positive definite, and so need no pivoting. */
static gboolean
solve (RindEllipseFit *fit, double unknowns[N])
{
#pragma GCC unroll 5
  for (int pivot = 0; pivot < N; pivot++)
    {
      if (fit->sums[pivot][pivot] < 1e-9)
        return FALSE;
#pragma GCC unroll 4
      for (int row = pivot + 1; row < N; row++)
        {
          double factor = fit->sums[row][pivot] / fit->sums[pivot][pivot];

#pragma GCC unroll 5
          for (int column = pivot + 1; column <= N; column++)
            fit->sums[row][column] -= factor * fit->sums[pivot][column];
        }
    }
  for (int row = N - 1; row >= 0; row--)
    {
      unknowns[row] = fit->sums[row][N];
      for (int column = row + 1; column < N; column++)
        unknowns[row] -= fit->sums[row][column] * unknowns[column];
      unknowns[row] /= fit->sums[row][row];
    }
  return TRUE;
}

gboolean
rind_ellipse_fit_solve (RindEllipseFit fit, double roundness, RindEllipse *ellipse)
{
  double unknowns[N];

  fit.sums[0][0] += roundness;
  fit.sums[1][1] += roundness;
  if (!solve (&fit, unknowns))
    return FALSE;

  double u = unknowns[0], v = unknowns[1], d = unknowns[2], e = unknowns[3], f = unknowns[4];
  double determinant = 1 - u * u - v * v;
  if (determinant <= 0)
    return FALSE;

  RindPoint centre = { (v * e - (1 - u) * d) / (2 * determinant), (v * d - (1 + u) * e) / (2 * determinant) };
  double square = -(f + (d * centre.x + e * centre.y) / 2);
  if (square <= 0)
    return FALSE;

  *ellipse = (RindEllipse){ centre, sqrt (square), u, v };
  return TRUE;
}

double
rind_ellipse_area (const RindEllipse *ellipse)
{
  return G_PI * ellipse->radius * ellipse->radius / sqrt (1 - ellipse->u * ellipse->u - ellipse->v * ellipse->v);
}

RindPoint
rind_ellipse_point_towards (const RindEllipse *ellipse, double angle)
{
  double length = ellipse->radius / sqrt (1 + ellipse->u * cos (2 * angle) + ellipse->v * sin (2 * angle));

  return (RindPoint){ ellipse->centre.x + length * cos (angle), ellipse->centre.y + length * sin (angle) };
}
