/* What a finished stroke does to a document. Each edit is one undo step, and concerns the selected shapes if it can;
 * otherwise any. One that finds nothing to do fails, and its error tells the user why. */
#pragma once

#include "app/tools/rind-scene.h"
#include "app/tools/rind-stroke.h"

gboolean rind_stroke_make_polygon (const RindStroke *stroke, RindScene *scene, const char *label, GError **error);
gboolean rind_stroke_retrace (const RindStroke *stroke, RindScene *scene, GError **error);
gboolean rind_stroke_split (const RindStroke *stroke, RindScene *scene, GError **error);
gboolean rind_stroke_cut_hole (const RindStroke *stroke, RindScene *scene, GError **error);
