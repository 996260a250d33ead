/* An edit in the making: a copy of a document's annotation, and the shapes to select once it is done. */
#pragma once

#include "app/document/rind-document.h"

typedef struct
{
  RindDocument *document;
  const RindAnnotation *before; /* without the gesture in progress */
  GHashTable *replacements;     /* id to the shapes (GPtrArray) that take that shape's place */
  GPtrArray *additions;
  gint64 last_group; /* that was taken */
} RindRevision;

RindRevision rind_revision_begin (RindDocument *document);
void rind_revision_clear (RindRevision *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RindRevision, rind_revision_clear)

/* RindShape, borrowed: the selected shapes as they were before, in the order of selecting. */
GPtrArray *rind_revision_dup_selected (RindRevision *self);

/* These two take SHAPE. */
void rind_revision_add (RindRevision *self, RindShape *shape);
void rind_revision_replace (RindRevision *self, RindShape *shape); /* the one with its id */

/* Replaces SHAPE with a polygon for each ring of PIECES, so with nothing if that is NULL. The first keeps the shape's
 * id; the others join its group if they are ONE_FRUIT. */
void rind_revision_put_pieces (RindRevision *self, const RindShape *shape, const GPtrArray *pieces, gboolean one_fruit);

/* Takes what the rings CUTTERS cover out of SHAPE, if that is anything. Declines, with FALSE, to take all of it. */
gboolean rind_revision_cut (RindRevision *self, const RindShape *shape, const GPtrArray *cutters);

gint64 rind_revision_take_group (RindRevision *self); /* an id that no shape has */
gboolean rind_revision_is_empty (RindRevision *self);

void rind_revision_preview (RindRevision *self);

/* Makes one undo step, and selects the shapes that are new or changed. An empty revision does nothing. */
void rind_revision_commit (RindRevision *self, const char *action);

/* The same, but an empty revision is an error, with REASON as its message. */
gboolean rind_revision_commit_or_refuse (RindRevision *self, const char *action, const char *reason, GError **error);
