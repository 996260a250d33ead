/* How a folder makes and changes its items. */
#pragma once

#include "app/folder/rind-folder-item.h"
#include "io/annotations/rind-summary.h"

RindFolderItem *rind_folder_item_new (const char *folder, const char *name);

/* The summary is made of three things: the labels, a model's proposals that stand in where there are none, and a
 * problem with the photo, which hides both. The setters emit nothing. SUMMARY's labels may be NULL. */
void rind_folder_item_set_labels (RindFolderItem *self, const RindPhotoSummary *summary);
void rind_folder_item_set_scores (RindFolderItem *self, GArray *scores, double min_score);
void rind_folder_item_set_photo_problem (RindFolderItem *self, const char *problem); /* or NULL */
void rind_folder_item_emit_changed (RindFolderItem *self);

/* Counts the times that the labels were set, so that a slow read can tell that it was overtaken. */
guint rind_folder_item_get_revision (RindFolderItem *self);

/* An item whose photo has left the list may still wait for its summary, which must then not enter the totals. */
void rind_folder_item_mark_removed (RindFolderItem *self);
gboolean rind_folder_item_is_removed (RindFolderItem *self);

/* The result borrows SUMMARY's labels. */
RindPhotoSummary rind_photo_summary_from (const RindSummary *summary);
