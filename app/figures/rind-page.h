/* The report as one HTML page, which has no script and needs no other file. */
#pragma once

#include "app/figures/rind-album.h"

GBytes *rind_evaluation_dup_page (const RindEvaluation *self, const GArray *album);
