/* Shares one block of memory among tensors that are not alive at the same time. */
#pragma once

#include "engine/graph/rind-plan.h"

/* Sets the plan's arena offsets and size from its steps. */
void rind_plan_lay_out_arena (RindPlan *plan);
