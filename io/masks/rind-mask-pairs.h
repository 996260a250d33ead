/* Finds the photo that each mask file belongs to. */
#pragma once

#include "io/rind-report.h"

typedef struct
{
  char *name;            /* the photo's path below its folder or, with no photos, one made from the mask's */
  char *photo_path;      /* or NULL */
  GPtrArray *mask_paths; /* in natural order */
  gboolean is_per_fruit; /* each file is one fruit; if not, there is one file */
} RindMaskPair;

/* The pairs, in the photos' order. SOURCE is as for rind_masks_read (). With no IMAGES_DIR the photos are looked for
 * among the masks, then in a folder "images" beside them; if there are none, each mask stands for a photo of its
 * own. A mask with no photo, or with two, is a failure in REPORT. */
GPtrArray *rind_masks_pair (const char *source, const char *images_dir, RindReport *report, GError **error);
