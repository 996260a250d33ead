/* The "Extract Contours from Masks" dialog. */
#pragma once

#include <gtk/gtk.h>

/* IMAGES_DIR is the folder that PARENT has open, or NULL. The shapes go into the label files beside the photos. If
 * the user chose another folder of photos, PARENT's application is then asked to open it. */
void rind_extract_dialog_present (GtkWindow *parent, const char *images_dir);
