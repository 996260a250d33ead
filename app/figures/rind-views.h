/* One whole photo of an evaluation under each of the canvas's lenses, as files. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "engine/inference/rind-device.h"

typedef struct
{
  const char *photo;              /* as rind_evaluation_find_photo takes it */
  const char *folder, *extension; /* as rind_sheet_save_in takes them */
  const char *const *models;      /* ending in NULL, or NULL. Each adds its errors, its detector and its stages */
  RindDevice device;
} RindViewsOptions;

gboolean rind_evaluation_save_views (const RindEvaluation *self, const RindViewsOptions *options, RindReport *report,
                                     GError **error);
