/* A batch's memory, and its dice. */
#include "engine/training/step/rind-batch.h"

#include <math.h>

RindBatch *
rind_batch_new (RindBatchShape shape)
{
  RindBatch *self = g_new0 (RindBatch, 1);

  self->shape = shape;
  self->pixels = g_malloc0_n ((gsize) shape.n_images * shape.height * shape.width, 3);
  self->boxes = g_new (RindDetection, shape.n_images * shape.n_boxes);
  self->contours = g_new0 (RindTrueContour, shape.n_contours);
  for (int i = 0; i < shape.n_images * shape.n_boxes; i++)
    self->boxes[i] = (RindDetection){ .label = -1 };
  return self;
}

void
rind_batch_free (RindBatch *self)
{
  g_free (self->pixels);
  g_free (self->boxes);
  g_free (self->contours);
  g_free (self);
}

static void
draw (gpointer random, gboolean is_normal, float *values, int count)
{
  for (int i = 0; i < count; i++)
    {
      double even = g_rand_double (random);

      values[i] = is_normal ? sqrt (-2 * log (1 - even)) * cos (2 * G_PI * g_rand_double (random)) : even;
    }
}

RindDice
rind_dice_from_rand (GRand *random)
{
  return (RindDice){ draw, random };
}
