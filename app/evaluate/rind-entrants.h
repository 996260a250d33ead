/* The three ways to come by predictions for a truth's photos. Each fills in ENTRANT, which starts zeroed. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "app/evaluate/rind-source.h"
#include "engine/inference/rind-segmenter.h"

void rind_entrant_clear (gpointer entrant);

/* PHOTOS are some of TRUTH's annotations, in its order. They are paired with the source's by name. */
gboolean rind_entrant_read (RindEntrant *entrant, RindSource *source, const RindDataset *truth, const GPtrArray *photos,
                            RindReport *report, GError **error);

gboolean rind_entrant_predict (RindEntrant *entrant, RindModel *model, RindDevice device, const GPtrArray *photos,
                               RindReport *report, GError **error);

/* The model that drew most of PHOTOS, whose predictions the evaluation takes from them. The other photos are taken out
 * of PHOTOS, which must not own them. */
gboolean rind_entrant_recall (RindEntrant *entrant, GPtrArray *photos, RindReport *report, GError **error);
