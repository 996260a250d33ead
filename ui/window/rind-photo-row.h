/* A photo in the list: its thumbnail, its name, and how far its labelling has come. */
#pragma once

#include "app/folder/rind-folder-item.h"
#include "app/folder/rind-thumbnails.h"
#include "ui/window/rind-list-row.h"

#define RIND_TYPE_PHOTO_ROW (rind_photo_row_get_type ())
G_DECLARE_FINAL_TYPE (RindPhotoRow, rind_photo_row, RIND, PHOTO_ROW, RindListRow)

GtkWidget *rind_photo_row_new (RindThumbnails *thumbnails);
void rind_photo_row_set_item (RindPhotoRow *self, RindFolderItem *item); /* may be NULL */
