/* A file or folder of predictions. Its ids have a meaning only beside the truth, but a COCO file is parsed meanwhile.
 */
#pragma once

#include "io/datasets/rind-dataset.h"

typedef struct _RindSource RindSource;

RindSource *rind_source_open (const char *path, const char *images_dir,
                              RindReport *report); /* all three must outlive it */
void rind_source_free (RindSource *self);

const char *rind_source_get_path (const RindSource *self);
RindDataset *rind_source_read (RindSource *self, const RindDataset *truth, GError **error); /* once */
