/* What a format cannot hold of a dataset. */
#pragma once

#include "io/datasets/rind-dataset.h"

/* Notes each kind of loss in REPORT, with its count. The writer of masks notes those that depend on pixels. */
void rind_losses_note (const RindDataset *dataset, RindFormat format, RindReport *report);
