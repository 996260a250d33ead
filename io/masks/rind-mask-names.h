/* The ways in which people name a mask after its photo. All names are paths below a folder. */
#pragma once

#include <glib.h>

typedef struct
{
  int photo, rival; /* indices, or -1. A rival fits the name just as well */
  gboolean is_per_fruit;
} RindMaskMatch;

typedef struct _RindPhotoIndex RindPhotoIndex;

RindPhotoIndex *rind_photo_index_new (GPtrArray *photo_names);
void rind_photo_index_free (RindPhotoIndex *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindPhotoIndex, rind_photo_index_free)

RindMaskMatch rind_photo_index_match (const RindPhotoIndex *self, const char *mask_name);

/* The set of NAMES that are masks of others among them: by a word such as "mask", or as the PNG twin of a JPEG. */
GHashTable *rind_mask_names_pick (GPtrArray *names);

/* "a.png" for "a_mask.png". Other names stay as they are. */
char *rind_mask_name_strip (const char *name);
