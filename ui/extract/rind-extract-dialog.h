/* The "Extract Contours from Masks" dialog. */
#pragma once

#include <gtk/gtk.h>

/* IMAGES_DIR is the folder that PARENT has open, and LABELS_DIR where its label files are if not beside the photos.
 * Either may be NULL. If the user extracts for other photos, PARENT's application is asked to open their folder. */
void rind_extract_dialog_present (GtkWindow *parent, const char *images_dir, const char *labels_dir);
