/* An edit in the making: a copy of a document's annotation, and the shapes to select once it is done. */
#pragma once

#include "app/document/rind-document.h"

typedef struct
{
  RindDocument *document;
  const RindAnnotation *before; /* without the gesture in progress */
  GHashTable *replacements;     /* id to the shapes (GPtrArray) that take that shape's place */
  GPtrArray *additions;
  int n_new_groups;
} RindDraft;

RindDraft rind_draft_begin (RindDocument *document);
void rind_draft_clear (RindDraft *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RindDraft, rind_draft_clear)

/* RindShape, borrowed: the selected shapes as they were before, in the order of selecting. */
GPtrArray *rind_draft_dup_selected (RindDraft *self);

/* These two take SHAPE. */
void rind_draft_add (RindDraft *self, RindShape *shape);
void rind_draft_replace (RindDraft *self, RindShape *shape); /* the one with its id */

/* Replaces SHAPE with a polygon for each ring of PIECES, so with nothing if that is NULL. The first keeps the shape's
 * id; the others join its group if they are ONE_FRUIT. */
void rind_draft_put_pieces (RindDraft *self, const RindShape *shape, const GPtrArray *pieces, gboolean one_fruit);

/* Takes what the rings CUTTERS cover out of SHAPE, if that is anything. Declines, with FALSE, to take all of it. */
gboolean rind_draft_cut (RindDraft *self, const RindShape *shape, const GPtrArray *cutters);

gint64 rind_draft_take_group (RindDraft *self); /* an id that no shape has */
gboolean rind_draft_is_empty (RindDraft *self);

void rind_draft_preview (RindDraft *self);

/* Makes one undo step, and selects the shapes that are new or changed. An empty draft does nothing. */
void rind_draft_commit (RindDraft *self, const char *action);

/* The same, but an empty draft is an error, with REASON as its message. */
gboolean rind_draft_commit_or_refuse (RindDraft *self, const char *action, const char *reason, GError **error);
