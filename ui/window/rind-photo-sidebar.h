/* The folder's photos, searched, filtered and sorted, with the overall progress. */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/folder/rind-folder.h"

#include <adwaita.h>

#define RIND_TYPE_PHOTO_SIDEBAR (rind_photo_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (RindPhotoSidebar, rind_photo_sidebar, RIND, PHOTO_SIDEBAR, GtkBox)

/* Call once. Adds "search", "filter" and "sort" to its window's actions. */
void rind_photo_sidebar_start (RindPhotoSidebar *self, RindWorkspace *workspace);

/* The photo STEP rows from the current one, or NULL. */
RindFolderItem *rind_photo_sidebar_dup_neighbour (RindPhotoSidebar *self, int step);

/* The next photo in the list that needs work, going round its end, or NULL. */
RindFolderItem *rind_photo_sidebar_dup_next_work (RindPhotoSidebar *self);
