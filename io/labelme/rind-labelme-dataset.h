/* Folders of LabelMe files as datasets. All cores read them. */
#pragma once

#include "io/datasets/rind-dataset.h"

/* SOURCE is one file, or a folder with its sub-folders. A refused file is a failure in REPORT, other programs' JSON
 * files are skipped, and unchecked photos are included. Labels are listed by name. */
RindDataset *rind_labelme_read_dataset (const char *source, const RindReadOptions *options, RindReport *report,
                                        GError **error);
