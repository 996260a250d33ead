/* A photo's shapes as they are drawn and picked: each with its bounds and its loops, kept while it does not change. */
#pragma once

#include "io/annotations/rind-annotation.h"

/* Counted by reference. Can be read from any thread. */
typedef struct
{
  RindShape *shape;
  RindBox bounds;
  GPtrArray *loops; /* use rind_figure_get_loops */
} RindFigure;

RindFigure *rind_figure_new (const RindShape *shape);
RindFigure *rind_figure_ref (const RindFigure *figure);
void rind_figure_unref (RindFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindFigure, rind_figure_unref)

/* RindRing: the outer edges and the holes, without bridges. A line's loop runs there and back, and each of a set of
 * points is a loop of its own. */
const GPtrArray *rind_figure_get_loops (const RindFigure *figure);

typedef struct
{
  const RindFigure *figure; /* NULL if nothing was hit */
  gboolean is_on_outline;   /* or else inside it, and the rest is unset */
  guint loop;
  RindRingPlace place;
  int vertex; /* the nearest one if it is within the radius, or -1 */
} RindHit;

typedef struct _RindScene RindScene;
