/* What an export will hold: which photos, under which names, and changed in which way. */
#pragma once

#include "app/convert/rind-export-options.h"

typedef struct
{
  const char *suffix; /* of the stem; empty for the photo itself. Each is a mark of a copy in rind-kinship.c */
  gboolean flips_horizontally, flips_vertically;
  double brightness;
} RindVariant;

typedef enum
{
  RIND_TRANSFER_NONE,
  RIND_TRANSFER_LINK,
  RIND_TRANSFER_COPY,
  RIND_TRANSFER_REDRAW,
} RindTransfer;

typedef struct
{
  const RindAnnotation *source;
  RindAnnotation *annotation; /* as exported. Its name is its photo's path in the export's photo folder */
  const RindVariant *variant;
  RindRole role; /* may be automatic if the export has no parts */
  RindTransfer transfer;
} RindExportItem;

typedef struct
{
  GArray *items;            /* RindExportItem; each photo is followed by its variants */
  RindDataset *dataset;     /* the items' annotations */
  const char *photo_folder; /* below the output; may be empty */
} RindExportPlan;

/* SOURCE must outlive the plan. What is left out or renamed is noted in REPORT. */
RindExportPlan *rind_export_plan_new (const RindDataset *source, const RindExportOptions *options, RindReport *report);
void rind_export_plan_free (RindExportPlan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindExportPlan, rind_export_plan_free)

void rind_export_plan_drop (RindExportPlan *self, const gboolean *are_dropped); /* one for each item */

static inline const RindExportItem *
rind_export_plan_get (const RindExportPlan *self, guint index)
{
  return &g_array_index (self->items, RindExportItem, index);
}

static inline gboolean
rind_export_item_is_variant (const RindExportItem *item)
{
  return *item->variant->suffix != '\0';
}
