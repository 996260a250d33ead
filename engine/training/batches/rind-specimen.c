/* A specimen's memory, and painting on it. */
#include "engine/training/batches/rind-specimen.h"

#include <string.h>

#include "engine/geometry/masks/rind-mask.h"

const guint8 rind_padding[3] = { 124, 116, 104 };

static void
truth_clear (gpointer truth)
{
  rind_ring_unref (((RindTruth *) truth)->ring);
}

RindSpecimen *
rind_specimen_new (RindImage *image)
{
  RindSpecimen *self = g_atomic_rc_box_new (RindSpecimen);

  *self = (RindSpecimen){ image, g_array_new (FALSE, FALSE, sizeof (RindTruth)) };
  g_array_set_clear_func (self->truths, truth_clear);
  return self;
}

RindSpecimen *
rind_specimen_ref (const RindSpecimen *self)
{
  return g_atomic_rc_box_acquire ((RindSpecimen *) self);
}

static void
specimen_clear (gpointer data)
{
  RindSpecimen *self = data;

  rind_image_unref (self->image);
  g_array_unref (self->truths);
}

void
rind_specimen_unref (RindSpecimen *self)
{
  g_atomic_rc_box_release_full (self, specimen_clear);
}

void
rind_specimen_add (RindSpecimen *self, RindTruth truth)
{
  g_array_append_val (self->truths, truth);
}

void
rind_specimen_paint (RindSpecimen *self, const RindRing *ring, const RindImage *source, RindPoint offset)
{
  g_autoptr (RindMask) mask =
      rind_mask_new_from_rings (self->image->width, self->image->height, (RindRing *const *) &ring, 1);
  RindRegion region = rind_mask_region (mask);
  g_autofree guint8 *bitmap = rind_mask_dup_bitmap (mask, region);

  for (int i = 0; i < region.width * region.height; i++)
    {
      int x = region.x + i % region.width, y = region.y + i / region.width;
      const guint8 *colour = rind_padding;

      if (source != NULL)
        colour = rind_image_get_pixel (source, CLAMP (x + (int) offset.x, 0, source->width - 1),
                                       CLAMP (y + (int) offset.y, 0, source->height - 1));
      if (bitmap[i])
        memcpy (rind_image_get_pixel (self->image, x, y), colour, 3);
    }
}
