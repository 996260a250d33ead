/* One case in the gallery: a crop for each contender, and what went wrong. Its photo is read once it is in view. */
#pragma once

#include "app/inspect/rind-case-list.h"
#include "ui/window/rind-list-row.h"

#define RIND_TYPE_CASE_TILE (rind_case_tile_get_type ())
G_DECLARE_FINAL_TYPE (RindCaseTile, rind_case_tile, RIND, CASE_TILE, RindListRow)

void rind_case_tile_bind (RindCaseTile *self, RindCaseList *cases, guint position);
void rind_case_tile_unbind (RindCaseTile *self);
