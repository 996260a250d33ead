/* Finding fruit by their centres, as the green-fruit network does. */
#pragma once

#include "engine/networks/rind-network.h"

/* Adds the heat map of centres, and the map from which a centre's initial contour is read. */
RindEncoding rind_encode_centres (RindScope scope, RindTensor *features);
RindStage rind_initial_contour (RindScope scope, const RindSight *sight, RindTensor *centres);
