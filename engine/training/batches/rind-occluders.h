/* More hidden fruit than the photos have. */
#pragma once

#include "engine/training/batches/rind-specimen.h"

/* Partly hides about SHARE of TILE's fruit behind a leaf cut from its background, or behind a copy of one of its
 * fruit. The outlines follow what stays in sight. */
void rind_occluders_paste (RindSpecimen *tile, double share, GRand *random);
