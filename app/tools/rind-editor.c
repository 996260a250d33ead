/* The editor's state machine: which gesture a press begins, and what its motions and its release do. */
#include "app/tools/rind-editor.h"

#include <glib/gi18n.h>

#include "app/rind-signal.h"
#include "app/tools/rind-clicks.h"
#include "app/tools/rind-selection.h"
#include "app/tools/rind-shape-edits.h"
#include "app/tools/rind-stroke-edits.h"

#define DEFAULT_REACH 0.125
#define MIN_REACH 0.015
#define MAX_REACH 0.45
#define REACH_STEP 1.25
#define CLICK_RADII 0.35 /* a press that strays no further is a click */

struct _RindEditor
{
  GObject parent_instance;

  RindDocument *document; /* the scene's */
  RindScene *scene;
  RindTool tool;
  const char *label;
  double reach;

  RindPointer pointer;
  RindGesture gesture;
  RindPointer press;
  gboolean is_pressed, has_moved;
  gboolean was_selected; /* the pressed shape, before the press */
  RindHit grab;          /* holds a reference to its figure */
  RindStroke stroke;
  gboolean has_paused; /* the stroke goes on from an earlier press */
};

G_DEFINE_FINAL_TYPE (RindEditor, rind_editor, G_TYPE_OBJECT)

static guint changed_signal, refused_signal;

static void
emit_changed (RindEditor *self)
{
  g_signal_emit (self, changed_signal, 0);
}

/* ERROR may be NULL. */
static void
emit_refused (RindEditor *self, const GError *error)
{
  if (error != NULL)
    g_signal_emit (self, refused_signal, 0, error->message);
}

static RindBox
get_photo_box (RindEditor *self)
{
  const RindAnnotation *photo = rind_document_get_annotation (self->document);

  return (RindBox){ 0, 0, photo->width, photo->height };
}

static RindPoint
get_position_in_photo (RindEditor *self, RindPointer pointer)
{
  return rind_box_clamp (get_photo_box (self), pointer.position);
}

static RindBox
get_band (RindEditor *self)
{
  return rind_box_spanning (get_position_in_photo (self, self->press), get_position_in_photo (self, self->pointer));
}

static gboolean
draws_rings (RindEditor *self)
{
  return self->tool == RIND_TOOL_POLYGON || self->tool == RIND_TOOL_HOLE;
}

static gboolean
is_closing (RindEditor *self)
{
  return draws_rings (self)
         && rind_stroke_closes_at (&self->stroke, get_position_in_photo (self, self->pointer), self->pointer.radius);
}

static double
get_drag_reach (RindEditor *self)
{
  return self->pointer.modifiers & RIND_MODIFIER_SHIFT ? 0 : self->reach;
}

static RindHit
pick (RindEditor *self)
{
  if (self->scene == NULL || self->pointer.radius == 0)
    return (RindHit){ 0 };
  return rind_scene_pick (self->scene, self->pointer.position, self->pointer.radius);
}

/* Leaves the document as it is. */
static void
forget_gesture (RindEditor *self)
{
  if (self->grab.figure != NULL)
    rind_figure_unref ((RindFigure *) self->grab.figure);
  self->grab = (RindHit){ 0 };
  self->gesture = RIND_GESTURE_NONE;
  self->is_pressed = self->has_paused = FALSE;
  rind_stroke_reset (&self->stroke);
}

static void
cancel_gesture (RindEditor *self)
{
  forget_gesture (self);
  if (self->document != NULL)
    rind_document_cancel_preview (self->document);
}

/* Dragging a shape. */

static void
revise_by_drag (RindEditor *self, RindRevision *revision)
{
  RindPoint from = self->press.position, to = self->pointer.position;
  RindPoint offset = { to.x - from.x, to.y - from.y };

  if (self->gesture == RIND_GESTURE_MOVE)
    rind_selection_move (revision, offset);
  else
    rind_revision_replace (revision, rind_hit_drag (self->grab, offset, get_drag_reach (self), get_photo_box (self)));
}

static gboolean
is_dragging_shape (RindEditor *self)
{
  return self->gesture == RIND_GESTURE_RESHAPE || self->gesture == RIND_GESTURE_MOVE;
}

static void
preview_drag (RindEditor *self)
{
  if (!is_dragging_shape (self) || !self->has_moved)
    return;

  g_auto (RindRevision) revision = rind_revision_begin (self->document);

  revise_by_drag (self, &revision);
  rind_revision_preview (&revision);
}

static void
commit_drag (RindEditor *self)
{
  g_auto (RindRevision) revision = rind_revision_begin (self->document);
  const char *action = self->gesture == RIND_GESTURE_MOVE ? _("Move") : _("Reshape");

  revise_by_drag (self, &revision);
  if (rind_revision_is_empty (&revision))
    rind_document_cancel_preview (self->document);
  rind_revision_commit (&revision, action);
}

/* Strokes. */

static gboolean
apply_stroke (RindEditor *self, GError **error)
{
  switch (self->tool)
    {
    case RIND_TOOL_RETRACE:
      return rind_stroke_retrace (&self->stroke, self->scene, error);
    case RIND_TOOL_SPLIT:
      return rind_stroke_split (&self->stroke, self->scene, error);
    case RIND_TOOL_HOLE:
      return rind_stroke_cut_hole (&self->stroke, self->scene, error);
    default:
      return rind_stroke_make_polygon (&self->stroke, self->scene, self->label, error);
    }
}

gboolean
rind_editor_finish (RindEditor *self)
{
  g_autoptr (GError) error = NULL;

  if (self->gesture != RIND_GESTURE_STROKE)
    return self->gesture != RIND_GESTURE_NONE; /* Enter must not leave the photo in the middle of a drag */
  if (!apply_stroke (self, &error))
    emit_refused (self, error);
  forget_gesture (self);
  emit_changed (self);
  return TRUE;
}

static void
press_stroke (RindEditor *self)
{
  RindPoint position = get_position_in_photo (self, self->press);
  guint length = self->stroke.points->len;
  gboolean is_on_end = length >= (draws_rings (self) ? 3 : 2)
                       && rind_point_distance (rind_stroke_get_points (&self->stroke)[length - 1], position)
                              < CLICK_RADII * self->press.radius;

  self->gesture = RIND_GESTURE_STROKE;
  if ((is_closing (self) && !self->stroke.is_freehand) || (self->press.is_double && is_on_end))
    rind_editor_finish (self);
  else
    rind_stroke_add_click (&self->stroke, position, self->press.radius);
}

static void
release_stroke (RindEditor *self)
{
  if (draws_rings (self) ? self->stroke.is_freehand && is_closing (self) : self->has_moved && !self->has_paused)
    rind_editor_finish (self);
  else
    self->has_paused = TRUE;
}

/* The pointer. */

static void
press_shapes (RindEditor *self)
{
  RindHit hit = pick (self);

  if (hit.figure == NULL)
    {
      self->gesture = RIND_GESTURE_BAND;
      return;
    }

  self->grab = hit;
  rind_figure_ref (hit.figure);
  self->was_selected = rind_document_is_selected (self->document, hit.figure->shape->id);
  if (rind_hit_can_reshape (hit))
    self->gesture = RIND_GESTURE_RESHAPE;
  else
    self->gesture = rind_pointer_extends (self->press) ? RIND_GESTURE_BAND : RIND_GESTURE_MOVE;
  if (!self->was_selected && !rind_pointer_extends (self->press))
    rind_document_select (self->document, &hit.figure->shape->id, 1);
}

void
rind_editor_press (RindEditor *self, RindPointer pointer)
{
  if (self->document == NULL || self->is_pressed)
    return;

  self->pointer = pointer;
  self->is_pressed = TRUE;
  if (self->gesture == RIND_GESTURE_BAND)
    return; /* the second click of a box */

  self->press = pointer;
  self->has_moved = FALSE;
  if (self->tool == RIND_TOOL_EDIT)
    press_shapes (self);
  else if (self->tool == RIND_TOOL_BOX)
    self->gesture = RIND_GESTURE_BAND;
  else
    press_stroke (self);
  emit_changed (self);
}

static void
follow (RindEditor *self, RindPointer pointer)
{
  double strayed = rind_point_distance (pointer.position, self->press.position);

  self->pointer = pointer;
  if (!self->is_pressed)
    return;

  /* Clicking vertex after vertex, a hand often moves on before the button is up. */
  if (!self->has_moved && strayed > (self->gesture == RIND_GESTURE_STROKE ? 1 : CLICK_RADII) * pointer.radius)
    {
      self->has_moved = TRUE;
      if (self->gesture == RIND_GESTURE_RESHAPE)
        rind_document_select (self->document, &self->grab.figure->shape->id, 1);
    }
  if (self->has_moved && self->gesture == RIND_GESTURE_STROKE)
    rind_stroke_add_freehand (&self->stroke, get_position_in_photo (self, pointer), pointer.radius);
}

void
rind_editor_motion (RindEditor *self, RindPointer pointer)
{
  follow (self, pointer);
  preview_drag (self);
  emit_changed (self);
}

/* Returns whether the gesture is over. */
static gboolean
release (RindEditor *self, GError **error)
{
  if (self->gesture == RIND_GESTURE_STROKE)
    {
      release_stroke (self);
      return FALSE;
    }
  if (self->tool == RIND_TOOL_BOX)
    {
      if (self->has_moved)
        rind_band_make_box (self->scene, get_band (self), self->label);
      return self->has_moved;
    }

  if (self->has_moved && self->gesture == RIND_GESTURE_BAND)
    rind_band_select (self->scene, get_band (self), self->press);
  else if (self->has_moved)
    commit_drag (self);
  else if (self->grab.figure != NULL)
    rind_click_shape (self->scene, self->grab, self->press, self->was_selected, error);
  else if (!rind_pointer_extends (self->press))
    rind_document_select (self->document, NULL, 0);
  return TRUE;
}

void
rind_editor_release (RindEditor *self, RindPointer pointer)
{
  g_autoptr (GError) error = NULL;

  if (!self->is_pressed)
    return;

  follow (self, pointer);
  self->is_pressed = FALSE;
  if (release (self, &error))
    forget_gesture (self);
  emit_refused (self, error);
  emit_changed (self);
}

void
rind_editor_leave (RindEditor *self)
{
  if (self->pointer.radius == 0)
    return;
  if (self->is_pressed && self->gesture != RIND_GESTURE_STROKE)
    cancel_gesture (self);
  self->has_paused = self->gesture == RIND_GESTURE_STROKE;
  self->is_pressed = FALSE;
  self->pointer.radius = 0;
  emit_changed (self);
}

/* Keys. */

gboolean
rind_editor_remove_vertex (RindEditor *self)
{
  if (self->gesture == RIND_GESTURE_NONE)
    {
      g_autoptr (GError) error = NULL;
      gboolean is_at_vertex = rind_click_remove_vertex (self->scene, pick (self), &error);

      emit_refused (self, error);
      return is_at_vertex;
    }
  if (self->gesture != RIND_GESTURE_STROKE)
    return FALSE;

  g_array_set_size (self->stroke.points, self->stroke.points->len - 1);
  if (self->stroke.points->len == 0)
    forget_gesture (self);
  emit_changed (self);
  return TRUE;
}

gboolean
rind_editor_cancel (RindEditor *self)
{
  if (self->gesture != RIND_GESTURE_NONE)
    cancel_gesture (self);
  else if (self->tool != RIND_TOOL_EDIT)
    self->tool = RIND_TOOL_EDIT;
  else if (self->document != NULL && rind_document_get_selection (self->document)->len > 0)
    rind_document_select (self->document, NULL, 0);
  else
    return FALSE;
  emit_changed (self);
  return TRUE;
}

/* State. */

RindGesture
rind_editor_get_gesture (RindEditor *self)
{
  return self->gesture;
}

RindFeedback
rind_editor_get_feedback (RindEditor *self)
{
  RindFeedback feedback = {
    .gesture = self->gesture, .pointer = self->pointer, .stroke = &self->stroke, .is_paused = self->has_paused
  };

  if (self->gesture == RIND_GESTURE_BAND)
    feedback.band = get_band (self);
  else if (self->gesture == RIND_GESTURE_STROKE)
    feedback.is_closing = is_closing (self);
  else if (self->tool == RIND_TOOL_EDIT && self->gesture != RIND_GESTURE_MOVE)
    feedback.hit = pick (self);

  if (self->gesture == RIND_GESTURE_RESHAPE && feedback.hit.figure != NULL
      && feedback.hit.figure->shape->id != self->grab.figure->shape->id)
    feedback.hit = (RindHit){ 0 };
  if (rind_hit_is_on_curve (feedback.hit))
    feedback.reach = get_drag_reach (self);
  return feedback;
}

RindTool
rind_editor_get_tool (RindEditor *self)
{
  return self->tool;
}

void
rind_editor_set_tool (RindEditor *self, RindTool tool)
{
  if (tool == self->tool)
    return;
  cancel_gesture (self);
  self->tool = tool;
  emit_changed (self);
}

void
rind_editor_set_label (RindEditor *self, const char *label)
{
  self->label = g_intern_string (label);
}

void
rind_editor_step_reach (RindEditor *self, double steps)
{
  double reach = self->reach * pow (REACH_STEP, steps);

  self->reach = CLAMP (reach, MIN_REACH, MAX_REACH);
  preview_drag (self);
  emit_changed (self);
}

RindDocument *
rind_editor_get_document (RindEditor *self)
{
  return self->document;
}

RindScene *
rind_editor_get_scene (RindEditor *self)
{
  return self->scene;
}

/* An undo or a command in the middle of a drag ends the drag, whose shape may be gone. */
static void
on_history_changed (RindEditor *self)
{
  if (self->is_pressed && is_dragging_shape (self))
    cancel_gesture (self);
  emit_changed (self);
}

void
rind_editor_set_document (RindEditor *self, RindDocument *document)
{
  if (document == self->document)
    return;

  cancel_gesture (self);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_pointer (&self->scene, rind_scene_free);

  self->document = document;
  if (document != NULL)
    {
      self->scene = rind_scene_new (document);
      g_signal_connect_swapped (document, "changed", G_CALLBACK (emit_changed), self);
      g_signal_connect_swapped (document, "selection-changed", G_CALLBACK (emit_changed), self);
      g_signal_connect_swapped (document, "history-changed", G_CALLBACK (on_history_changed), self);
    }
  emit_changed (self);
}

static void
rind_editor_dispose (GObject *object)
{
  rind_editor_set_document (RIND_EDITOR (object), NULL);
  G_OBJECT_CLASS (rind_editor_parent_class)->dispose (object);
}

static void
rind_editor_finalize (GObject *object)
{
  rind_stroke_clear (&RIND_EDITOR (object)->stroke);
  G_OBJECT_CLASS (rind_editor_parent_class)->finalize (object);
}

static void
rind_editor_class_init (RindEditorClass *class)
{
  G_OBJECT_CLASS (class)->dispose = rind_editor_dispose;
  G_OBJECT_CLASS (class)->finalize = rind_editor_finalize;

  changed_signal = rind_signal_new (class, "changed", G_TYPE_NONE);
  refused_signal = rind_signal_new (class, "refused", G_TYPE_STRING);
}

static void
rind_editor_init (RindEditor *self)
{
  self->label = g_intern_static_string ("fruit");
  self->reach = DEFAULT_REACH;
  self->stroke = rind_stroke_new ();
}

RindEditor *
rind_editor_new (void)
{
  return g_object_new (RIND_TYPE_EDITOR, NULL);
}
