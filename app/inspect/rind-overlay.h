/* What the inspector draws over a photo, on the canvas or in an exported figure. */
#pragma once

#include "app/drawing/rind-outline.h"
#include "app/inspect/rind-findings.h"
#include "app/inspect/rind-insight.h"

typedef enum
{
  RIND_LENS_OCCLUSION,  /* each whole fruit, its hidden part dashed */
  RIND_LENS_DIFFERENCE, /* predictions against the shapes */
  RIND_LENS_ERRORS,     /* the error that the model expects at each vertex */
  RIND_LENS_DETECTOR,   /* its heat map and boxes */
  RIND_LENS_STAGES,
  RIND_LENS_PROBE, /* a leaf that the user drags, which has a drawing of its own */
  RIND_N_LENSES,
} RindLens;

/* Each pointer may be NULL, and then what needs it is not drawn. */
typedef struct
{
  RindLens lens;
  RindFindings *findings;
  RindInsight *insight;
  RindProposals *proposals;
  double min_score;
  int stage;
  int selected; /* a fruit of the findings, or -1 */
} RindOverlay;

const RindFruit *rind_overlay_get_selected (const RindOverlay *self); /* or NULL */
void rind_overlay_draw (const RindOverlay *self, cairo_t *cr, const RindViewport *view);
void rind_overlay_clear (RindOverlay *self);
