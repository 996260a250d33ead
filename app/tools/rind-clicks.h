/* What a click or a band does once it is complete. These keep no state: the editor tells the gestures apart. */
#pragma once

#include "app/tools/rind-editor.h"

/* Whether POINTER's modifiers add to the selection instead of replacing it. */
static inline gboolean
rind_pointer_extends (RindPointer pointer)
{
  return (pointer.modifiers & (RIND_MODIFIER_SHIFT | RIND_MODIFIER_CONTROL)) != 0;
}

/* Adds or removes a vertex at HIT, or changes the selection. WAS_SELECTED is of the hit shape, before PRESS. */
void rind_click_shape (RindScene *scene, RindHit hit, RindPointer press, gboolean was_selected, GError **error);

/* Returns whether HIT is at a vertex, even if that one has to stay. */
gboolean rind_click_remove_vertex (RindScene *scene, RindHit hit, GError **error);

void rind_band_select (RindScene *scene, RindBox band, RindPointer press);
void rind_band_make_box (RindScene *scene, RindBox band, const char *label);
