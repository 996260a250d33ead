/* The document changes only on release, so a drag costs no survey. */
#include "app/inspect/rind-whole-tool.h"

#include "app/figures/rind-difference.h"
#include "app/inspect/rind-occlusion-edits.h"
#include "engine/geometry/editing/rind-soft-drag.h"

#define REACH 0.25 /* a whole fruit is round, so a narrow drag is never what is meant */

void
rind_whole_tool_clear (RindWholeTool *self)
{
  g_clear_pointer (&self->findings, rind_findings_unref);
  g_clear_pointer (&self->dragged, rind_ring_unref);
  self->is_pressed = FALSE;
}

gboolean
rind_whole_tool_aim (RindWholeTool *self, const RindFindings *findings, int selected, RindPointer pointer)
{
  rind_whole_tool_clear (self);
  self->fruit = -1;
  for (int i = 0; i < findings->fruit->n_fruit && (self->fruit < 0 || self->fruit != selected); i++)
    {
      const RindRing *whole = findings->fruit->fruit[i].occlusion.whole;

      if (whole == NULL
          || !rind_box_touches (rind_ring_bounds (whole), rind_box_around (pointer.position, pointer.radius)))
        continue;

      RindRingPlace place = rind_ring_nearest (whole, pointer.position);

      if (place.distance <= pointer.radius
          && (self->fruit < 0 || i == selected || place.distance < self->grab.distance))
        {
          self->fruit = i;
          self->grab = place;
        }
    }
  if (self->fruit >= 0)
    self->findings = rind_findings_ref (findings);
  return self->fruit >= 0;
}

void
rind_whole_tool_press (RindWholeTool *self, RindDocument *document, RindPointer pointer)
{
  g_autoptr (GArray) ids = rind_instance_dup_ids (self->findings->instances->pdata[self->fruit]);

  self->is_pressed = TRUE;
  self->pressed = pointer.position;
  rind_document_select (document, (guint32 *) ids->data, ids->len);
}

void
rind_whole_tool_drag (RindWholeTool *self, RindPointer pointer)
{
  RindPoint offset = { pointer.position.x - self->pressed.x, pointer.position.y - self->pressed.y };

  if (self->dragged == NULL && hypot (offset.x, offset.y) < pointer.radius / 3)
    return;
  g_clear_pointer (&self->dragged, rind_ring_unref);
  self->dragged =
      rind_ring_soft_drag (self->findings->fruit->fruit[self->fruit].occlusion.whole, self->grab, offset, REACH);
}

void
rind_whole_tool_release (RindWholeTool *self, RindDocument *document)
{
  RindWholeTool done = *self;

  *self = (RindWholeTool){ 0 };
  if (done.dragged != NULL)
    rind_document_set_whole (document, done.findings, done.fruit, done.dragged);
  rind_whole_tool_clear (&done);
}

void
rind_whole_tool_draw (const RindWholeTool *self, cairo_t *cr, const RindViewport *view)
{
  const RindColour white = { 1, 1, 1 };

  if (self->findings == NULL)
    return;

  const RindRing *whole =
      self->dragged != NULL ? self->dragged : self->findings->fruit->fruit[self->fruit].occlusion.whole;

  rind_trace_ring (cr, view, whole);
  rind_stroke_path (cr, (RindPen){ white, .is_dashed = TRUE, .is_bold = TRUE });
  if (self->dragged == NULL)
    rind_draw_handle (cr, rind_viewport_to_area (view, self->grab.point), 4, white);
}
