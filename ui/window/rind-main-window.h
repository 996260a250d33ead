/* The main window: it opens folders, and closes without losing work. */
#pragma once

#include "ui/window/rind-opener.h"

#include <adwaita.h>

#define RIND_TYPE_MAIN_WINDOW (rind_main_window_get_type ())
G_DECLARE_FINAL_TYPE (RindMainWindow, rind_main_window, RIND, MAIN_WINDOW, AdwApplicationWindow)

/* Shows what OPENER opens. It must outlive the window. */
RindMainWindow *rind_main_window_new (GtkApplication *application, RindOpener *opener);

/* FILE is a folder, a photo, a LabelMe file or a dataset. */
void rind_main_window_open (RindMainWindow *self, GFile *file);

/* Saves what can be saved, and closes even if that is not everything. */
void rind_main_window_close_unasked (RindMainWindow *self);
