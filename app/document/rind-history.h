/* The states that a photo's labels have been in. They share the shapes that did not change between them. */
#pragma once

#include "io/annotations/rind-annotation.h"

/* The oldest steps are forgotten past either limit; the last step can always be undone. */
#define RIND_HISTORY_MAX_STEPS 500
#define RIND_HISTORY_MAX_BYTES (64 << 20)

typedef struct
{
  RindAnnotation *annotation;
  const char *action; /* that led to it, interned */
  gsize n_bytes;      /* roughly what it adds to the state before */
} RindState;

typedef struct
{
  GArray *states; /* RindState, oldest first */
  guint cursor;   /* the present one: those after it were undone */
} RindHistory;

RindHistory *rind_history_new (const RindAnnotation *first);
RindHistory *rind_history_copy (const RindHistory *self);
void rind_history_free (RindHistory *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindHistory, rind_history_free)

static inline RindState *
rind_history_get (const RindHistory *self, guint index)
{
  return &g_array_index (self->states, RindState, index);
}

static inline const RindAnnotation *
rind_history_get_present (const RindHistory *self)
{
  return rind_history_get (self, self->cursor)->annotation;
}

/* Makes a step from the present state, and forgets the steps that were undone. */
void rind_history_push (RindHistory *self, const RindAnnotation *annotation, const char *action);

/* Adds a state after the last, and neither moves to it nor forgets any. */
void rind_history_append (RindHistory *self, const RindAnnotation *annotation, const char *action);

/* Replaces the present state, without a step. */
void rind_history_amend (RindHistory *self, const RindAnnotation *annotation);

/* Whether a step from FROM to TO would change anything. */
gboolean rind_step_changes_anything (const RindAnnotation *from, const RindAnnotation *to);

/* The shapes of TO, lent, whose outline or label FROM lacks. */
GPtrArray *rind_step_list_new_shapes (const RindAnnotation *from, const RindAnnotation *to);
