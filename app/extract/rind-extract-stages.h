/* Pictures of the four stages of extraction, as in StrawSnake's figure 8B. */
#pragma once

#include "app/extract/rind-extract.h"

typedef enum
{
  RIND_STAGE_INSTANCES, /* each fruit in a colour of its own, however dark its id */
  RIND_STAGE_BINARY,
  RIND_STAGE_EDGES,
  RIND_STAGE_CONTOURS, /* the ordered boundaries, on the photo */
  RIND_N_STAGES,
} RindExtractStage;

typedef struct
{
  RindImage *images[RIND_N_STAGES];
  guint n_fruit, n_vertices;
  double mean_iou;
} RindStages;

void rind_stages_free (RindStages *stages);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindStages, rind_stages_free)

/* MASKS is one photo of a dataset from rind_masks_read (). The images show VIEW, which lies inside it, and their long
 * side is SIDE pixels. The figures are of the whole photo. */
RindStages *rind_stages_new (const RindAnnotation *masks, RindOutlineStyle style, RindRegion view, int side,
                             GCancellable *cancellable, GError **error);

/* A view, of the photo's proportions, that shows the fruit nearest to POINT large. The whole photo if it has none. */
RindRegion rind_stages_frame_fruit (const RindAnnotation *masks, RindPoint point);
