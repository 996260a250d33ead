/* A mask's outlines, as exact or as easy to edit as the user wishes. */
#pragma once

#include "engine/geometry/masks/rind-mask.h"

typedef enum
{
  RIND_OUTLINE_EXACT,     /* along the pixel edges, as rind_mask_trace () gives them */
  RIND_OUTLINE_TOLERANCE, /* few vertices */
  RIND_OUTLINE_VERTICES,  /* RIND_N_VERTICES, evenly spaced. More only where a piece has too many holes for that */
} RindOutlineKind;

typedef struct
{
  RindOutlineKind kind;
  double tolerance; /* pixels from the line that runs halfway between the inside and outside pixels' centres */
} RindOutlineStyle;

/* One clockwise ring for each 8-connected piece, with its holes bridged in. No piece or hole is dropped. */
GPtrArray *rind_mask_outline (const RindMask *mask, RindOutlineStyle style);
