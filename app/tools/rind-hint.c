/* The hints, by tool and by what is under the pointer. */
#include "app/tools/rind-hint.h"

#include <glib/gi18n.h>

#include "app/tools/rind-shape-edits.h"

static const char *
get_editing_hint (RindFeedback feedback)
{
  if (feedback.gesture == RIND_GESTURE_BAND)
    return _("Release to select the shapes that the band touches");
  if (feedback.gesture == RIND_GESTURE_RESHAPE || rind_hit_is_on_curve (feedback.hit))
    return _("Drag to reshape · Wheel or [ ] sets the reach · Shift moves one vertex · Escape cancels");
  if (rind_hit_can_reshape (feedback.hit))
    return _("Drag to resize or move this point · Escape cancels");
  if (feedback.gesture == RIND_GESTURE_MOVE || feedback.hit.figure != NULL)
    return _("Drag to move · Click again for the shape beneath · Ctrl+click selects several");
  return _("Drag an outline to correct it · Tab steps through the shapes · Ctrl+wheel zooms · Hold H to hide outlines");
}

const char *
rind_editor_get_hint (RindEditor *editor)
{
  RindFeedback feedback = rind_editor_get_feedback (editor);

  if (rind_editor_get_document (editor) == NULL)
    return "";
  if (feedback.is_paused)
    return _("Enter or a double click finishes · Backspace takes back a point · Escape cancels");

  switch (rind_editor_get_tool (editor))
    {
    case RIND_TOOL_RETRACE:
      return _("Draw from an outline and back to it, to replace that stretch · Escape returns to editing");
    case RIND_TOOL_POLYGON:
      return _("Click vertex by vertex, or draw round the fruit · Escape returns to editing");
    case RIND_TOOL_BOX:
      return _("Drag from corner to corner, or click both · Escape returns to editing");
    case RIND_TOOL_SPLIT:
      return _("Draw across a shape to split it in two · Escape returns to editing");
    case RIND_TOOL_HOLE:
      return _("Draw round what is no part of the fruit · Escape returns to editing");
    default:
      return get_editing_hint (feedback);
    }
}
