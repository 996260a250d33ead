/* A bounded list of annotations, and the differences between two of them. */
#include "app/document/rind-history.h"

#include <math.h>

static gboolean
flags_equal (GHashTable *a, GHashTable *b)
{
  GHashTableIter iter;
  gpointer name, value;

  if (a == NULL || b == NULL)
    return a == b;
  for (g_hash_table_iter_init (&iter, a); g_hash_table_iter_next (&iter, &name, &value);)
    if (!g_hash_table_contains (b, name) || g_hash_table_lookup (b, name) != value)
      return FALSE;
  return g_hash_table_size (a) == g_hash_table_size (b);
}

static gboolean
rings_equal (const RindRing *a, const RindRing *b)
{
  return a == b || (a != NULL && b != NULL && rind_ring_equal (a, b));
}

static gboolean
shapes_equal (const RindShape *a, const RindShape *b)
{
  return a == b
         || (a->kind == b->kind && a->origin == b->origin && a->label == b->label && rings_equal (a->points, b->points)
             && a->mask == b->mask && (a->score == b->score || (isnan (a->score) && isnan (b->score)))
             && a->group_id == b->group_id && a->has_group == b->has_group && a->is_crowd == b->is_crowd
             && g_strcmp0 (a->description, b->description) == 0 && flags_equal (a->flags, b->flags)
             && rings_equal (a->whole, b->whole) && a->depth == b->depth && a->extra == b->extra);
}

gboolean
rind_step_changes_anything (const RindAnnotation *from, const RindAnnotation *to)
{
  if (from->shapes->len != to->shapes->len)
    return TRUE;
  for (guint i = 0; i < to->shapes->len; i++)
    if (!shapes_equal (from->shapes->pdata[i], to->shapes->pdata[i]))
      return TRUE;
  return from->is_checked != to->is_checked || from->role != to->role || !flags_equal (from->flags, to->flags)
         || g_strcmp0 (from->note, to->note) != 0 || from->scene != to->scene || from->proposals != to->proposals
         || from->extra != to->extra;
}

static gpointer
get_outline (const RindShape *shape)
{
  return shape->mask != NULL ? (gpointer) shape->mask : (gpointer) shape->points;
}

GPtrArray *
rind_step_list_new_shapes (const RindAnnotation *from, const RindAnnotation *to)
{
  g_autoptr (GHashTable) label_of_outline = g_hash_table_new (NULL, NULL);
  RindShape **before = (RindShape **) from->shapes->pdata, **after = (RindShape **) to->shapes->pdata;
  guint start = 0, before_end = from->shapes->len, after_end = to->shapes->len;
  GPtrArray *shapes = g_ptr_array_new ();

  /* Most steps change one shape, so both ends are the same. */
  while (start < before_end && start < after_end && before[start] == after[start])
    start++;
  while (start < before_end && start < after_end && before[before_end - 1] == after[after_end - 1])
    before_end--, after_end--;

  for (guint i = start; i < before_end; i++)
    g_hash_table_insert (label_of_outline, get_outline (before[i]), (gpointer) before[i]->label);
  for (guint i = start; i < after_end; i++)
    if (g_hash_table_lookup (label_of_outline, get_outline (after[i])) != after[i]->label)
      g_ptr_array_add (shapes, after[i]);
  return shapes;
}

static gsize
weigh_step (const RindAnnotation *from, const RindAnnotation *to)
{
  g_autoptr (GPtrArray) shapes = rind_step_list_new_shapes (from, to);
  gsize n_bytes = to->shapes->len * sizeof (gpointer);

  for (guint i = 0; i < shapes->len; i++)
    {
      const RindShape *shape = shapes->pdata[i];

      n_bytes += sizeof *shape;
      n_bytes +=
          shape->mask != NULL ? shape->mask->n_runs * sizeof (guint32) : shape->points->n_points * sizeof (RindPoint);
    }
  return n_bytes;
}

static void
clear_state (gpointer data)
{
  rind_annotation_unref (((RindState *) data)->annotation);
}

static void
append_state (RindHistory *self, const RindAnnotation *annotation, const char *action, gsize n_bytes)
{
  RindState state = { rind_annotation_ref (annotation), g_intern_string (action), n_bytes };

  g_array_append_val (self->states, state);
}

RindHistory *
rind_history_new (const RindAnnotation *first)
{
  RindHistory *self = g_new0 (RindHistory, 1);

  self->states = g_array_new (FALSE, FALSE, sizeof (RindState));
  g_array_set_clear_func (self->states, clear_state);
  append_state (self, first, "", 0);
  return self;
}

RindHistory *
rind_history_copy (const RindHistory *self)
{
  RindHistory *copy = rind_history_new (rind_history_get (self, 0)->annotation);

  for (guint i = 1; i < self->states->len; i++)
    {
      const RindState *state = rind_history_get (self, i);

      append_state (copy, state->annotation, state->action, state->n_bytes);
    }
  copy->cursor = self->cursor;
  return copy;
}

void
rind_history_free (RindHistory *self)
{
  g_array_unref (self->states);
  g_free (self);
}

static void
forget_oldest (RindHistory *self)
{
  guint first = self->cursor - 1;
  gsize n_bytes = rind_history_get (self, self->cursor)->n_bytes;

  for (; first > 0 && self->cursor - first < RIND_HISTORY_MAX_STEPS; first--)
    {
      n_bytes += rind_history_get (self, first)->n_bytes;
      if (n_bytes > RIND_HISTORY_MAX_BYTES)
        break;
    }
  g_array_remove_range (self->states, 0, first);
  self->cursor -= first;
}

void
rind_history_append (RindHistory *self, const RindAnnotation *annotation, const char *action)
{
  const RindState *last = rind_history_get (self, self->states->len - 1);

  append_state (self, annotation, action, weigh_step (last->annotation, annotation));
}

void
rind_history_push (RindHistory *self, const RindAnnotation *annotation, const char *action)
{
  g_autoptr (RindAnnotation) kept = rind_annotation_ref (annotation); /* it may be among the undone states */

  g_array_set_size (self->states, ++self->cursor);
  rind_history_append (self, kept, action);
  forget_oldest (self);
}

void
rind_history_amend (RindHistory *self, const RindAnnotation *annotation)
{
  RindState *state = rind_history_get (self, self->cursor);
  g_autoptr (RindAnnotation) former = state->annotation;

  state->annotation = rind_annotation_ref (annotation);
}
