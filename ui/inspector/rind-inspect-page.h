/* The page beside the canvas that chooses a lens, which is on the canvas for as long as the page is in view. */
#pragma once

#include <adwaita.h>

#include "app/inspect/rind-study.h"
#include "ui/canvas/rind-canvas.h"

#define RIND_TYPE_INSPECT_PAGE (rind_inspect_page_get_type ())
G_DECLARE_FINAL_TYPE (RindInspectPage, rind_inspect_page, RIND, INSPECT_PAGE, AdwBin)

/* Call once. Adds "lens", "stage", "save-as", "save-view" and its panels' actions to its window's. */
void rind_inspect_page_start (RindInspectPage *self, RindStudy *study, RindCanvas *canvas);
