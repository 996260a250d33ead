/* PNG masks, with their palette indices and 16-bit ids as they are stored. */
#pragma once

#include "io/masks/rind-mask-picture.h"

/* Messages call the file NAME. */
RindMaskPicture *rind_mask_png_decode (GBytes *bytes, const char *name, GError **error);

/* REGION of up to 65,535 MASKS as an id map, in which masks[i] has the value i + 1. LABELS, which may be NULL, has
 * one for each mask. */
GBytes *rind_mask_png_encode (RindMask *const *masks, const char *const *labels, int n_masks, RindRegion region);

/* The red, green and blue that show ID: black for 0, and bright for the others. */
void rind_mask_id_colour (int id, guint8 colour[3]);
