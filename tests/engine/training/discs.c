/* Four lumpy discs a photo, which never touch. */
#include "tests/engine/training/discs.h"

#include "tests/support/rind-test.h"

#define SIDE 160

static RindSpecimen *
load (guint index, gpointer data)
{
  Discs *discs = data;
  g_autoptr (GRand) random = g_rand_new_with_seed (index);
  g_autoptr (RindImage) white = rind_image_new (1, 1);
  RindSpecimen *photo = rind_specimen_new (rind_image_new (SIDE, SIDE));

  g_atomic_int_inc (&discs->n_loads);
  memset (white->pixels, 255, 3);
  memset (photo->image->pixels, 0, (gsize) SIDE * SIDE * 3);
  for (int i = 0; i < 4; i++)
    {
      RindPoint centre = { i % 2 == 0 ? 40 : 120, i < 2 ? 40 : 120 };
      RindRing *ring = rind_test_random_ring (random, centre, g_rand_double_range (random, 14, 22), 40);

      rind_specimen_paint (photo, ring, white, (RindPoint){ 0, 0 });
      rind_specimen_add (photo, (RindTruth){ ring, discs->kind, 0 });
    }
  return photo;
}

RindPhotoSource
discs_get_source (Discs *discs, guint n_photos)
{
  return (RindPhotoSource){ n_photos, load, discs };
}
