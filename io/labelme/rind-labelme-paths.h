/* Which LabelMe file belongs to which photo. */
#pragma once

#include <gio/gio.h>

/* Lists each folder once, to spare work on many files. It does not see later changes. Threads may share one. */
typedef struct _RindLabelmeIndex RindLabelmeIndex;

RindLabelmeIndex *rind_labelme_index_new (void);
void rind_labelme_index_free (RindLabelmeIndex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindLabelmeIndex, rind_labelme_index_free)

gboolean rind_labelme_has_extension (const char *name); /* .json, in any case */

/* Where the photo's labels are, or will be: in LABELS_DIR, or beside the photo if that is NULL. Of a.jpg and a.png,
 * the one that a.json names keeps it and the other gets a file such as a.png.json. INDEX may be NULL. */
char *rind_labelme_dup_path (RindLabelmeIndex *index, const char *photo_path, const char *labels_dir);

/* The photo of the file at PATH whose imagePath is IMAGE_PATH, or NULL. All but PATH may be NULL. */
char *rind_labelme_find_photo (RindLabelmeIndex *index, const char *path, const char *image_path,
                               const char *images_dir);

/* The photo's base name, going by IMAGE_PATH or else by the file's own name. */
char *rind_labelme_dup_photo_name (const char *path, const char *image_path);

/* The JSON files in FOLDER and its sub-folders, as paths below it, in natural order. */
GPtrArray *rind_labelme_list (const char *folder, GCancellable *cancellable, GError **error);
