/* PAB-FPN, the green-fruit network's neck. */
#pragma once

#include "engine/networks/rind-dla.h"

/* From the backbone's levels to one map of features at stride 4. */
RindTensor *rind_pab_fpn (RindScope scope, RindTensor *const levels[RIND_N_DLA_LEVELS]);
