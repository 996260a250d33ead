/* The occlusion probe: its leaf on the canvas, the sliders that move it without a pointer, and its sweeps. */
#pragma once

#include "app/inspect/rind-prober.h"
#include "ui/canvas/rind-canvas.h"

#define RIND_TYPE_PROBE_PANEL (rind_probe_panel_get_type ())
G_DECLARE_FINAL_TYPE (RindProbePanel, rind_probe_panel, RIND, PROBE_PANEL, GtkBox)

/* Call once. Adds "probe" and the actions of its buttons to its window's. */
void rind_probe_panel_start (RindProbePanel *self, RindProber *prober, RindStudy *study, RindCanvas *canvas);
