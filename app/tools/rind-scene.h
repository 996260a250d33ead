/* A document's shapes as figures, and what lies under a point. A figure is kept for as long as its shape is. */
#pragma once

#include "app/document/rind-document.h"
#include "app/tools/rind-figure.h"

typedef struct _RindScene RindScene;

RindScene *rind_scene_new (RindDocument *document);
void rind_scene_free (RindScene *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindScene, rind_scene_free)

RindDocument *rind_scene_get_document (RindScene *self);

/* RindFigure, in the order of the shapes in view. Lent until the document changes, as are the figures below. */
const GPtrArray *rind_scene_get_figures (RindScene *self);

typedef struct
{
  const RindFigure *figure; /* NULL if nothing was hit */
  const RindRing *loop;     /* NULL if the hit is inside the figure, and then the rest is unset */
  RindRingPlace place;
  int vertex; /* the loop's nearest, if that is within the radius; or -1 */
} RindHit;

/* The nearest outline within RADIUS of POINT, where a selected one counts as nearer. Failing that, of the figures
 * around POINT a selected one, or the smallest. */
RindHit rind_scene_pick (RindScene *self, RindPoint point, double radius);

/* RindFigure, borrowed: those that enclose POINT, the smallest first. */
GPtrArray *rind_scene_dup_figures_at (RindScene *self, RindPoint point);

/* guint32: the ids of the shapes that have a vertex in BOX. */
GArray *rind_scene_dup_ids_in (RindScene *self, RindBox box);
