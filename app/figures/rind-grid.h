/* The papers' picture grids: crops in rows, with captions. Making one reads photos, so it is slow. */
#pragma once

#include "app/evaluate/rind-cases.h"
#include "app/figures/rind-crop.h"

#define RIND_GRID_MOST_CASES 36
#define RIND_GRID_SIDE 160 /* of each crop */

typedef struct
{
  const RindCrop *crop;
  int contender;        /* as rind_crop_draw takes it */
  char *caption, *note; /* two lines of plain text */
} RindGridCell;

typedef struct
{
  char *title;
  int n_columns;
  GPtrArray *headings; /* a string for each column, or none */
  GArray *cells;       /* RindGridCell, row by row; may be empty */
  GPtrArray *crops;
} RindGrid;

/* The first RIND_GRID_MOST_CASES of CASES, which are CONTENDER's. Both are NULL only if REPORT is cancelled. */
RindGrid *rind_grid_new_gallery (const RindEvaluation *evaluation, int contender, const GArray *cases,
                                 RindReport *report, GError **error);

/* A column for the photo, the truth and each contender. Its rows are the fruit that gained and lost most from the first
 * contender to any other or, if none changed, the first one's worst failures. */
RindGrid *rind_grid_new_comparison (const RindEvaluation *evaluation, RindReport *report, GError **error);

void rind_grid_free (RindGrid *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindGrid, rind_grid_free)

/* Either grid as a sheet that owns it. */
gboolean rind_sheet_init_gallery (RindSheet *sheet, const RindEvaluation *evaluation, int contender,
                                  const GArray *cases, RindReport *report, GError **error);
gboolean rind_sheet_init_comparison (RindSheet *sheet, const RindEvaluation *evaluation, RindReport *report,
                                     GError **error);

RindSheet rind_grid_get_sheet (const RindGrid *self); /* borrows SELF */
const char *rind_grid_get_key (void);                 /* a sentence on what the colours mean */
