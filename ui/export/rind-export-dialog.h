/* The dialog that exports a folder or a dataset in any format. */
#pragma once

#include <adwaita.h>

/* SOURCE is what the window opened: a folder or a dataset. IMAGES_DIR is the photo folder if SOURCE holds only labels,
 * or NULL. The export reads the files on disk, so save first. */
void rind_export_dialog_present (GtkWindow *parent, const char *source, const char *images_dir);
