/* A history as a GVariant that holds each ring, shape and record once, however many states share it. */
#pragma once

#include "app/document/rind-history.h"

#define RIND_PACKED_HISTORY_TYPE "(ava(uay)u)"

GVariant *rind_history_pack (const RindHistory *history); /* floating */

/* The states get the name and path of PHOTO. NULL if PACKED holds none. */
RindHistory *rind_history_unpack (GVariant *packed, const RindAnnotation *photo);
