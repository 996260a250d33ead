/* Makes the staircase round a mask into a polygon of few vertices that neither shrinks nor grows it. Each boundary is
 * thinned by itself, and the holes are bridged in afterwards. */
#include "engine/geometry/masks/rind-mask-outline.h"

#include <math.h>

#include "engine/geometry/masks/rind-mask-trace.h"
#include "engine/geometry/masks/rind-simplify.h"

#define SPECK_PERIMETER 16 /* up to here, corners are all that a boundary has */
#define CORNER_SIDE 3      /* two sides this long meet in a real corner, and not in a step of a slope */
#define HOLE_VERTICES 4    /* at least */
#define BRIDGE_VERTICES 2
#define MAX_ANCHORS 128 /* vertices of the outline, and as many earlier holes, that are tried for each bridge */

static RindPoint
point_at (const RindRing *ring, int index)
{
  return ring->points[(index + ring->n_points) % ring->n_points];
}

/* Cuts each step of the staircase through the middles of its pixel edges, as marching squares would. That takes as
 * much from a convex step as it gives to a concave one, and passes no pixel's centre. */
static RindRing *
cut_steps (const RindRing *staircase)
{
  if (rind_ring_perimeter (staircase) <= SPECK_PERIMETER)
    return rind_ring_ref (staircase);

  g_autofree RindPoint *points = g_new (RindPoint, 2 * staircase->n_points);
  int n_points = 0;

  for (int i = 0; i < staircase->n_points; i++)
    {
      RindPoint before = point_at (staircase, i - 1), corner = staircase->points[i],
                after = point_at (staircase, i + 1);
      double arriving = rind_point_distance (before, corner), leaving = rind_point_distance (corner, after);

      if (MIN (arriving, leaving) >= CORNER_SIDE)
        points[n_points++] = corner;
      else
        {
          if (arriving > 1) /* else the step before ended there */
            points[n_points++] = rind_point_between (corner, before, 0.5 / arriving);
          points[n_points++] = rind_point_between (corner, after, 0.5 / leaving);
        }
    }
  return rind_ring_new (points, n_points);
}

/* For each edge of COARSE, whose points are among FINE's, the area that it cuts off FINE. */
static double *
measure_cuts (const RindRing *coarse, const RindRing *fine)
{
  double *cuts = g_new0 (double, coarse->n_points);

  for (int i = 0, edge = 0; i < fine->n_points; i++)
    {
      RindPoint start = coarse->points[edge], end = point_at (coarse, edge + 1);
      RindPoint a = fine->points[i], b = point_at (fine, i + 1);

      cuts[edge] += ((a.x - start.x) * (b.y - start.y) - (a.y - start.y) * (b.x - start.x)) / 2;
      edge += b.x == end.x && b.y == end.y && edge + 1 < coarse->n_points;
    }
  return cuts;
}

/* Chords cut a round fruit all on the inside. Moves each vertex out, by no more than LIMIT, to give that area back. */
static RindRing *
restore_area (const RindRing *coarse, const RindRing *fine, double limit)
{
  g_autofree double *cuts = measure_cuts (coarse, fine);
  RindRing *ring = rind_ring_new (coarse->points, coarse->n_points);

  for (int i = 0; i < ring->n_points; i++)
    {
      RindPoint before = point_at (coarse, i - 1), after = point_at (coarse, i + 1);
      double chord = rind_point_distance (before, after), cut = cuts[i] + cuts[(i > 0 ? i : ring->n_points) - 1];
      double step = chord > 0 ? CLAMP (cut / chord, -limit, limit) / chord : 0;

      ring->points[i].x += step * (after.y - before.y);
      ring->points[i].y -= step * (after.x - before.x);
    }
  return ring;
}

/* Two thirds of the tolerance go to dropping vertices, and the rest to restoring the area. */
static RindRing *
simplify (const RindRing *fine, double tolerance)
{
  double half_thickness = fabs (rind_ring_signed_area (fine)) / rind_ring_perimeter (fine);
  double third = MIN (tolerance, half_thickness) / 3; /* so that nothing thin collapses */
  g_autoptr (RindRing) coarse = rind_ring_simplify (fine, 2 * third);

  return restore_area (coarse, fine, third);
}

static void
replace (GPtrArray *rings, guint index, RindRing *ring)
{
  rind_ring_unref (rings->pdata[index]);
  rings->pdata[index] = ring;
}

/* Shares the vertices out by length. The outline gets those that the holes and their bridges leave. */
static void
resample (GPtrArray *boundaries)
{
  int n_holes = (int) boundaries->len - 1, n_left = RIND_N_VERTICES - n_holes * BRIDGE_VERTICES;
  int n_spare = MAX (n_left - n_holes * HOLE_VERTICES, 0);
  double length = 0;

  for (guint i = 0; i < boundaries->len; i++)
    length += rind_ring_perimeter (boundaries->pdata[i]);
  for (guint i = 1; i < boundaries->len; i++)
    {
      int n_points = HOLE_VERTICES + n_spare * rind_ring_perimeter (boundaries->pdata[i]) / length;

      replace (boundaries, i, rind_ring_resample (boundaries->pdata[i], n_points));
      n_left -= n_points;
    }
  replace (boundaries, 0, rind_ring_resample (boundaries->pdata[0], MAX (n_left, RIND_N_VERTICES / 3)));
}

/* A ring as a linked list, into which holes are spliced. The outline's vertices come first. */
typedef struct
{
  RindPoint point;
  int next;
} Node;

typedef struct
{
  Node *nodes;
  int n_nodes;
} Chain;

/* Returns the new node. */
static int
insert_after (Chain *chain, int node, RindPoint point)
{
  chain->nodes[chain->n_nodes] = (Node){ point, chain->nodes[node].next };
  return chain->nodes[node].next = chain->n_nodes++;
}

static int
choose_nearer (const Chain *chain, RindPoint point, int a, int b)
{
  return rind_point_distance (chain->nodes[a].point, point) <= rind_point_distance (chain->nodes[b].point, point) ? a
                                                                                                                  : b;
}

/* The node from which to bridge to boundary HOLE. The holes come from left to right, so the latest ones are near. */
static int
find_anchor (const Chain *chain, GPtrArray *boundaries, int hole)
{
  RindPoint point = ((RindRing *) boundaries->pdata[hole])->points[0];
  int n_outer = ((RindRing *) boundaries->pdata[0])->n_points, best = 0;

  for (int node = 0; node < n_outer; node += 1 + n_outer / MAX_ANCHORS)
    best = choose_nearer (chain, point, best, node);
  for (int earlier = hole - 1, node = chain->n_nodes; earlier > MAX (hole - MAX_ANCHORS, 0); earlier--)
    {
      node -= ((RindRing *) boundaries->pdata[earlier])->n_points + BRIDGE_VERTICES;
      best = choose_nearer (chain, point, best, node);
    }
  return best;
}

/* A bridge is walked there and back, so it changes no pixel, whatever it crosses. */
static RindRing *
bridge_holes (GPtrArray *boundaries)
{
  const RindRing *outline = boundaries->pdata[0];
  int n_points = outline->n_points;

  for (guint i = 1; i < boundaries->len; i++)
    n_points += ((RindRing *) boundaries->pdata[i])->n_points + BRIDGE_VERTICES;

  g_autofree Node *nodes = g_new0 (Node, n_points);
  Chain chain = { nodes, outline->n_points };
  RindRing *ring = rind_ring_new (NULL, n_points);

  for (int i = 0; i < outline->n_points; i++)
    nodes[i] = (Node){ outline->points[i], i + 1 };
  for (guint i = 1; i < boundaries->len; i++)
    {
      const RindRing *hole = boundaries->pdata[i];
      int anchor = find_anchor (&chain, boundaries, i), node = anchor;

      for (int j = 0; j <= hole->n_points; j++)
        node = insert_after (&chain, node, point_at (hole, j));
      insert_after (&chain, node, nodes[anchor].point);
    }
  for (int i = 0, node = 0; i < n_points; i++, node = nodes[node].next)
    ring->points[i] = nodes[node].point;
  return ring;
}

GPtrArray *
rind_mask_outline (const RindMask *mask, RindOutlineStyle style)
{
  if (style.kind == RIND_OUTLINE_EXACT)
    return rind_mask_trace (mask);

  g_autoptr (GPtrArray) pieces = rind_mask_trace_boundaries (mask);
  GPtrArray *rings = rind_ring_array_new ();

  for (guint piece = 0; piece < pieces->len; piece++)
    {
      GPtrArray *boundaries = pieces->pdata[piece];

      for (guint i = 0; i < boundaries->len; i++)
        {
          replace (boundaries, i, cut_steps (boundaries->pdata[i]));
          if (style.kind == RIND_OUTLINE_TOLERANCE)
            replace (boundaries, i, simplify (boundaries->pdata[i], style.tolerance));
        }
      if (style.kind == RIND_OUTLINE_VERTICES)
        resample (boundaries);
      g_ptr_array_add (rings, bridge_holes (boundaries));
    }
  return rings;
}
