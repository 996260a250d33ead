/* Reads the summaries of a folder's label files in the background. For the main thread. */
#pragma once

#include "app/folder/rind-folder-item.h"
#include "io/datasets/rind-import.h"

/* Not called for an item whose labels were set while they were being read. */
typedef void (*RindSummaryFunc) (RindFolderItem *item, const RindPhotoSummary *summary, gpointer user_data);

typedef struct _RindSummaryReader RindSummaryReader;

RindSummaryReader *rind_summary_reader_new (const char *label_folder, RindSummaryFunc func, gpointer user_data);
void rind_summary_reader_free (RindSummaryReader *self);
void rind_summary_reader_set_import (RindSummaryReader *self, RindImport *import);

/* An urgent item goes before all that are waiting. */
void rind_summary_reader_add (RindSummaryReader *self, RindFolderItem *item, gboolean is_urgent);
