/* A shape as it is drawn and picked: with its bounds, and its outline as loops. */
#pragma once

#include "engine/geometry/editing/rind-boxes.h"
#include "io/annotations/rind-shape.h"

/* Counted by reference. Main thread only. */
typedef struct
{
  RindShape *shape;
  RindBox bounds;
  GPtrArray *loops; /* made when first asked for */
} RindFigure;

RindFigure *rind_figure_new (const RindShape *shape);
RindFigure *rind_figure_ref (const RindFigure *figure);
void rind_figure_unref (RindFigure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindFigure, rind_figure_unref)

/* RindRing: the outer edges and the holes, without bridges. A line's loop runs there and back, and each of a set of
 * points is a loop of its own. */
const GPtrArray *rind_figure_get_loops (const RindFigure *figure);

/* RindRing: what SHAPE encloses, with bridges. */
GPtrArray *rind_shape_dup_rings (const RindShape *shape);
RindBox rind_shape_bounds (const RindShape *shape);
