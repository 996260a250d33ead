/* How well outlines agree along their edges: StrawSnake's boundary mIoU, Boundary IoU and vertex distance. */
#pragma once

#include "engine/metrics/rind-judgement.h"

/* Fills in the lines of JUDGEMENT's shares, and the boundary figures of the fruit that its verdicts say were found. */
void rind_boundary_measure (RindJudgement *judgement);
