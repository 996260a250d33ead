/* Small random pictures, on which the tests compare work on runs with plain loops over pixels. */
#pragma once

#include "engine/geometry/masks/rind-mask.h"

#define MAX_SIDE 24

typedef struct
{
  int width, height;
  guint8 pixels[MAX_SIDE * MAX_SIDE];
} Bitmap;

/* Noise of any density, which is full of holes, islands and diagonal contacts. */
static inline Bitmap
random_bitmap (GRand *random, int width, int height)
{
  Bitmap bitmap = { width, height, { 0 } };
  double density = g_rand_double_range (random, -0.1, 1.1);

  for (int i = 0; i < width * height; i++)
    bitmap.pixels[i] = g_rand_double (random) < density;
  return bitmap;
}

static inline int
random_side (GRand *random)
{
  return g_rand_int_range (random, 1, MAX_SIDE + 1);
}

static inline gboolean
is_set (const Bitmap *bitmap, int x, int y)
{
  return x >= 0 && y >= 0 && x < bitmap->width && y < bitmap->height && bitmap->pixels[y * bitmap->width + x];
}

/* Counts the runs out one pixel at a time. */
static inline RindMask *
mask_of (const Bitmap *bitmap)
{
  guint32 runs[MAX_SIDE * MAX_SIDE + 1] = { 0 };
  int last = 0;

  for (int x = 0; x < bitmap->width; x++)
    for (int y = 0; y < bitmap->height; y++)
      {
        last += is_set (bitmap, x, y) != last % 2;
        runs[last]++;
      }
  return rind_mask_new (bitmap->width, bitmap->height, runs, last + 1);
}

static inline RindMask *
fill (const RindMask *like, GPtrArray *rings)
{
  return rind_mask_new_from_rings (like->width, like->height, (RindRing **) rings->pdata, rings->len);
}

/* Takes MASK. */
static inline void
assert_is (RindMask *mask, const Bitmap *expected)
{
  g_autoptr (RindMask) actual = mask, wanted = mask_of (expected);

  g_assert_true (rind_mask_equal (actual, wanted));
}
