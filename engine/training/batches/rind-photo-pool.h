/* The training photos that are in memory. Their number is bounded, and any thread may draw from them. */
#pragma once

#include "engine/training/batches/rind-specimen.h"

#define RIND_POOL_SIZE 384

typedef struct
{
  guint n_photos;

  /* The photo at the scale that inference uses, or NULL if it cannot be read. Called on several threads at once. */
  RindSpecimen *(*load) (guint index, gpointer user_data);
  gpointer user_data;
} RindPhotoSource;

typedef struct _RindPhotoPool RindPhotoPool;

RindPhotoPool *rind_photo_pool_new (RindPhotoSource source, guint32 seed);
void rind_photo_pool_free (RindPhotoPool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindPhotoPool, rind_photo_pool_free)

/* A random photo of those that STEP sees; NULL if none of them can be read. With more photos than the pool holds, each
 * step sees one new photo in place of the oldest. The result does not depend on what other threads have drawn. */
RindSpecimen *rind_photo_pool_draw (RindPhotoPool *self, gint64 step, GRand *random);
