/* What models gave for photos, in the user's cache folder. These block, and any thread may call them. */
#pragma once

#include "io/annotations/rind-proposals.h"

#define RIND_PROPOSAL_CACHE_MAX_BYTES ((gint64) 2 << 30)

/* Names the entry for a model and a photo as its file is now. */
char *rind_proposal_cache_dup_key (const char *photo_path, const char *model_id);

RindProposals *rind_proposal_cache_read (const char *key); /* or NULL */

/* A failure only costs time, so it is not reported. */
void rind_proposal_cache_write (const char *key, const RindProposals *proposals, int photo_width, int photo_height);
