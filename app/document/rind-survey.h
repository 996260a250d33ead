/* Tells a folder's list of the proposals that no LabelMe file holds. Main thread only. */
#pragma once

#include "app/folder/rind-folder.h"
#include "io/annotations/rind-proposals.h"

void rind_survey_photo (RindFolder *folder, const char *photo_path, const RindProposals *proposals);

/* Forgets all, and finds in the background what the cache has from the model with MODEL_ID, which may be NULL. */
void rind_survey_cache (RindFolder *folder, const char *model_id, GCancellable *cancellable);
