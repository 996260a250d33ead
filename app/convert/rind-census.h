/* How many photos and fruit an export holds, by part, size and label: the green-fruit paper's Table 1. */
#pragma once

#include "app/convert/rind-export-plan.h"

/* The paper goes by the area of a fruit's box: small up to 32² pixels, and large above 96². */
typedef struct
{
  const char *title; /* translated */
  guint n_small, n_medium, n_large;
  guint n_photos;
} RindCensusRow;

typedef struct
{
  GArray *rows;      /* RindCensusRow: each part that has photos, the copies if any, and last the total */
  GPtrArray *labels; /* interned, in the order of their ids */
  guint *n_by_label;
} RindCensus;

RindCensus *rind_census_take (const RindExportPlan *plan);
void rind_census_free (RindCensus *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindCensus, rind_census_free)

/* The table as text. Row 0 has the headings, and row N + 1 is ROWS' Nth. */
#define RIND_CENSUS_N_COLUMNS 6
char *rind_census_dup_cell (const RindCensus *self, guint row, guint column);

char *rind_census_dup_markdown (const RindCensus *self);
