/* A COCO or YOLO dataset as the labels of those photos of a folder that have no LabelMe file yet. */
#pragma once

#include "io/datasets/rind-dataset.h"

/* Counted by reference and unchanged once read, so any thread may look. */
typedef struct _RindImport RindImport;

/* Whether PATH, a file or folder, is a COCO or YOLO dataset. Quick. */
gboolean rind_import_is_dataset (const char *path);

/* Slow. Fails if none of the dataset's photos is found. Writes nothing. */
RindImport *rind_import_read (const char *path, const char *images_dir, RindReport *report, GError **error);
RindImport *rind_import_ref (RindImport *self);
void rind_import_unref (RindImport *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindImport, rind_import_unref)

const char *rind_import_get_folder (RindImport *self); /* the deepest that holds all its photos; absolute */
const GPtrArray *rind_import_get_labels (RindImport *self);

/* The labels of the photo at the absolute PHOTO_PATH, checked and with its role, or NULL. */
const RindAnnotation *rind_import_lookup (RindImport *self, const char *photo_path);
