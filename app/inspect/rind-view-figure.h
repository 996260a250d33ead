/* What the canvas shows under a lens, as a figure. Made on the main thread, and saved on any. */
#pragma once

#include "app/inspect/rind-prober.h"

typedef struct _RindViewFigure RindViewFigure;

/* INSPECTION has a photo. The figure is as much of it as VIEW shows. PATH ends in .png or .svg. */
RindViewFigure *rind_view_figure_new (RindInspection *inspection, RindProber *prober, RindViewport view,
                                      const char *path);
void rind_view_figure_free (RindViewFigure *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindViewFigure, rind_view_figure_free)

gboolean rind_view_figure_save (RindViewFigure *self, RindReport *report, GError **error);
