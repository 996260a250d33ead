/* Finds the photos that a dataset names, also when its paths were written on another computer. */
#pragma once

#include "io/annotations/rind-annotation.h"

#include <gio/gio.h>

/* Once it has its folders, any thread may look for photos. */
typedef struct _RindPhotoFinder RindPhotoFinder;

RindPhotoFinder *rind_photo_finder_new (void);
void rind_photo_finder_free (RindPhotoFinder *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindPhotoFinder, rind_photo_finder_free)

/* Folders are tried in the order of adding; one that does not exist is left out. A folder that HOLDS_ONLY_PHOTOS is
 * also searched through, sub-folders included. */
void rind_photo_finder_add_folder (RindPhotoFinder *self, const char *folder, gboolean holds_only_photos);

/* Tries NAME below each folder, then its base name. In the search, case does not matter, and NAME may lack its
 * extension; of several photos with that base name, the one whose path ends most like NAME is taken.
 * Returns an absolute path. Fails with G_IO_ERROR_NOT_FOUND unless the trouble is that several fit. */
char *rind_photo_finder_find (RindPhotoFinder *self, const char *name, GError **error);

/* Takes the size of the photo at PHOTO_PATH for ANNOTATION, and fails if it already has another. */
gboolean rind_annotation_measure_photo (RindAnnotation *annotation, GError **error);

/* Names each of ANNOTATIONS by its photo's path below the folder that holds them all. */
void rind_annotations_name_by_photos (GPtrArray *annotations);

/* The deepest folder that holds the photos of all ANNOTATIONS, or NULL if none has a PHOTO_PATH. */
char *rind_annotations_dup_photo_folder (const GPtrArray *annotations);
