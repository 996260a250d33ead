/* Bands of pixels along a mask's edge, as bits, so that 64 are grown, joined or counted at a time. */
#pragma once

#include "engine/geometry/masks/rind-mask.h"

typedef struct _RindBand RindBand;

void rind_band_free (RindBand *band);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindBand, rind_band_free)

/* StrawSnake's 8-pixel line: the pixels of the photo within 4 of one on the other side of MASK's edge. */
RindBand *rind_band_new_line (const RindMask *mask);

/* Cheng et al.'s Boundary IoU (CVPR 2021): that of the two masks' pixels within DEPTH of their edges, by a square. */
double rind_band_inner_iou (const RindMask *a, const RindMask *b, int depth);

/* An empty band with room for any line of a photo of that size. */
RindBand *rind_band_new_sheet (int width, int height);
void rind_band_draw (RindBand *sheet, const RindBand *line);

/* Around LINE, adds to BOTH and EITHER the pixels that are in both and in either sheet, and wipes them there. */
void rind_band_count_and_wipe (RindBand *sheets[2], const RindBand *line, gint64 *both, gint64 *either);
