/* Folders of LabelMe files as datasets. Both directions use all cores. */
#pragma once

#include "io/datasets/rind-dataset.h"

/* SOURCE is one file, or a folder with its sub-folders. A refused file is a failure in REPORT, other programs' JSON
 * files are skipped, and unchecked photos are included. Labels are listed by name. */
RindDataset *rind_labelme_read_dataset (const char *source, const RindReadOptions *options, RindReport *report,
                                        GError **error);

/* Writes a file for each annotation under FOLDER, by its name, which cannot lead outside. Each points to its
 * PHOTO_PATH; photos are not copied. Fails rather than replace a file, and stops at the first failure. */
gboolean rind_labelme_write_dataset (const RindDataset *dataset, const char *folder, RindReport *report,
                                     GError **error);
