/* Turns a pointer's presses and motions into edits of a document, one undo step a gesture. One editor serves photo
 * after photo and keeps its tool, reach and clipboard. Positions are in the photo's pixels. Main thread only.
 *
 * Signals:
 *   "changed" ()                  the tool, the hint or the feedback may be another
 *   "refused" (const char *text)  a gesture or command did nothing, and TEXT tells the user why */
#pragma once

#include "app/document/rind-document.h"
#include "app/tools/rind-scene.h"

typedef enum
{
  RIND_TOOL_EDIT, /* select, drag outlines, move shapes */
  RIND_TOOL_RETRACE,
  RIND_TOOL_POLYGON,
  RIND_TOOL_BOX,
  RIND_TOOL_SPLIT,
  RIND_TOOL_HOLE,
  RIND_N_TOOLS,
} RindTool;

typedef enum
{
  RIND_MODIFIER_SHIFT = 1 << 0,
  RIND_MODIFIER_CONTROL = 1 << 1,
  RIND_MODIFIER_ALT = 1 << 2,
} RindModifiers;

typedef struct
{
  RindPoint position;
  double radius; /* how near counts as on something: a fixed length on screen, in the photo's pixels */
  RindModifiers modifiers;
  gboolean is_double; /* the second press of a double click */
} RindPointer;

/* What to show over the shapes. Everything is lent until the next "changed". */
typedef struct
{
  RindPointer pointer;
  RindHit hit;          /* what is under the pointer, or being dragged */
  const GArray *reach;  /* RindPoint: the stretch of outline that follows a drag */
  const GArray *stroke; /* RindPoint: what is being drawn */
  gboolean is_closing;  /* a click here would close the stroke */
  gboolean has_band;
  RindBox band;
} RindFeedback;

#define RIND_TYPE_EDITOR (rind_editor_get_type ())
G_DECLARE_FINAL_TYPE (RindEditor, rind_editor, RIND, EDITOR, GObject)

RindEditor *rind_editor_new (void);

/* DOCUMENT may be NULL. Cancels the gesture in progress. */
void rind_editor_set_document (RindEditor *self, RindDocument *document);
RindDocument *rind_editor_get_document (RindEditor *self);
RindScene *rind_editor_get_scene (RindEditor *self);

RindTool rind_editor_get_tool (RindEditor *self);
void rind_editor_set_tool (RindEditor *self, RindTool tool);

/* The label of new shapes. */
void rind_editor_set_label (RindEditor *self, const char *label);

/* How far to each side the outline follows a drag, as a share of its length. */
double rind_editor_get_reach (RindEditor *self);
void rind_editor_step_reach (RindEditor *self, double steps);

void rind_editor_press (RindEditor *self, RindPointer pointer);
void rind_editor_motion (RindEditor *self, RindPointer pointer); /* with the button down or not */
void rind_editor_release (RindEditor *self, RindPointer pointer);
void rind_editor_leave (RindEditor *self); /* the pointer is no longer where it was last seen */

/* A gesture is in progress: the button is down, or a polygon is half drawn. */
gboolean rind_editor_is_busy (RindEditor *self);

/* Enter, Backspace and Escape. Each returns whether it had anything to do. */
gboolean rind_editor_finish (RindEditor *self);        /* closes the polygon being drawn */
gboolean rind_editor_remove_vertex (RindEditor *self); /* the last one drawn, or the one under the pointer */
gboolean rind_editor_cancel (RindEditor *self);        /* the gesture; else the tool; else the selection */

RindFeedback rind_editor_get_feedback (RindEditor *self);
const char *rind_editor_get_hint (RindEditor *self); /* one translated line on what can be done now */
