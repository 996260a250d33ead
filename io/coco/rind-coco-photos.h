/* Finds and measures the photos of a COCO file. */
#pragma once

#include "io/datasets/rind-dataset.h"

/* Sets the PHOTO_PATH and size of each of the ANNOTATIONS of the file at PATH, as far as OPTIONS ask for them. Removes
 * those whose photo is missing or of another size, as failures in REPORT. A file that comes with no photos at all is
 * taken at its word. */
void rind_coco_attach_photos (GPtrArray *annotations, const char *path, const RindReadOptions *options,
                              RindReport *report);
