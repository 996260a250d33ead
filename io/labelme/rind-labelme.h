/* LabelMe files, the store of Rind's annotations. Any thread may call these. */
#pragma once

#include "io/annotations/rind-summary.h"
#include "io/labelme/rind-labelme-paths.h"
#include "io/rind-files.h"

#define RIND_LABELME_MAX_FILE_SIZE (1 << 30)

/* The error code for sound JSON without "shapes": somebody else's file, to be skipped and never overwritten. */
#define RIND_LABELME_ERROR_FOREIGN G_IO_ERROR_NOT_SUPPORTED

/* The error code for a file from a newer Rind, which is neither read nor replaced. */
#define RIND_LABELME_ERROR_NEWER G_IO_ERROR_NOT_INITIALIZED

#define RIND_LABELME_CHECKED "checked" /* the photo flag */

typedef struct
{
  const char *photo_path;  /* the photo, if the caller knows it. Otherwise it is searched for */
  const char *images_dir;  /* a further place to search */
  gboolean needs_no_photo; /* trust a declared size, and then search for the photo only with an INDEX */
  gboolean verifies_photo; /* refuse the labels of a photo that was cut short */
  RindLabelmeIndex *index; /* or NULL */
} RindLabelmeOptions;

/* The annotation is named by its photo's base name, and its origins are derived. OPTIONS and STAMP may be NULL; STAMP
 * is set even if the content is refused. No file is G_IO_ERROR_NOT_FOUND, which a missing photo is not.  */
RindAnnotation *rind_labelme_read (const char *path, const RindLabelmeOptions *options, RindFileStamp *stamp,
                                   GError **error);

/* The same for the content of a file that is, or would be, at PATH. */
RindAnnotation *rind_labelme_parse (GBytes *content, const char *path, const RindLabelmeOptions *options,
                                    GError **error);

/* Needs the photo only if the file lacks its size. */
RindSummary *rind_labelme_read_summary (const char *path, GError **error);

/* Where LabelMe would look for the photo of a file at PATH, by the imagePath that ANNOTATION was read with, or NULL. */
char *rind_labelme_dup_named_photo (const RindAnnotation *annotation, const char *path);

/* The content for a file at PATH, whose imagePath leads to the annotation's PHOTO_PATH. A mask that did not come from
 * a LabelMe file becomes exact polygons, which every LabelMe opens. */
GBytes *rind_labelme_serialize (const RindAnnotation *annotation, const char *path);

/* Replaces the file atomically, making its folder if need be. EXPECTED and WRITTEN are as for rind_draft_commit. */
gboolean rind_labelme_write (const RindAnnotation *annotation, const char *path, const RindFileStamp *expected,
                             RindFileStamp *written, GError **error);
