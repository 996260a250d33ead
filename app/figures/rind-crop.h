/* A square of a photo around one fruit, with a contender's predictions against the truth. For any thread. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "app/figures/rind-sheet.h"

#define RIND_CROP_PHOTO (-1) /* for a contender: no outlines */
#define RIND_CROP_TRUTH (-2) /* and the truth's alone */

typedef struct _RindCrop RindCrop;

/* BOUNDS of the evaluation's PHOTO and their surroundings, with the detail for a square of SIDE device pixels. It is
 * plain grey until it has been loaded. Keeps a reference to EVALUATION. */
RindCrop *rind_crop_new (const RindEvaluation *evaluation, int photo, RindBox bounds, int side);
void rind_crop_free (RindCrop *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindCrop, rind_crop_free)

gboolean rind_crop_load (RindCrop *self, GCancellable *cancellable, GError **error);

/* Loads RindCrops on all cores. A photo that cannot be read is a failure in REPORT, once. FALSE if it is cancelled. */
gboolean rind_crops_load (const GPtrArray *crops, RindReport *report, GError **error);

/* In a square of SIDE at CR's origin. */
void rind_crop_draw (const RindCrop *self, cairo_t *cr, int side, int contender);

/* An opaque ARGB32 image of all its device pixels, with lines as thick as suits a display of SCALE. */
cairo_surface_t *rind_crop_render (const RindCrop *self, int scale, int contender);
