/* Mask files in any picture format, with what is no fruit taken out. */
#pragma once

#include "io/masks/rind-mask-picture.h"
#include "io/rind-report.h"

/* Recognises the format by the content. JPEG noise, soft edges and a palette's "ignore" index are gone from the
 * result. Doubts about the file are notes in REPORT. */
RindMaskPicture *rind_mask_file_read (const char *path, RindReport *report, GError **error);
