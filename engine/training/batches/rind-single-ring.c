/* Works on a small picture of the fruit, where rings that cross themselves or bridge holes are no special case. */
#include "engine/training/batches/rind-single-ring.h"

#include "engine/geometry/masks/rind-mask-outline.h"

#define FRUIT_SIDE 208
#define WIDEST_GAP 40
#define SIDE (FRUIT_SIDE + WIDEST_GAP + 8)

/* Fits the fruit to the middle of the picture. */
typedef struct
{
  double scale;
  RindPoint offset;
} Frame;

static RindMask *
draw (Frame frame, RindRing *const *rings, int n_rings)
{
  g_autoptr (GPtrArray) framed = rind_ring_array_new ();

  for (int i = 0; i < n_rings; i++)
    g_ptr_array_add (framed, rind_ring_transform (rings[i], (RindPoint){ frame.scale, frame.scale }, frame.offset));
  return rind_mask_new_from_rings (SIDE, SIDE, (RindRing **) framed->pdata, n_rings);
}

/* Takes MASK, and grows or shrinks it by RADIUS. Steps in four directions make that an octagon, near enough a disc. */
static RindMask *
sweep (RindMask *mask, int radius, RindMask *(*combine) (const RindMask *, const RindMask *) )
{
  static const RindPoint steps[] = { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } };

  for (int i = 0; i < 2 * (int) G_N_ELEMENTS (steps) * (radius / 3); i++)
    {
      RindPoint step = steps[i / 2 % G_N_ELEMENTS (steps)];
      int sign = i % 2 == 0 ? 1 : -1;
      g_autoptr (RindMask) before = mask;
      g_autoptr (RindMask) moved =
          rind_mask_transform (before, SIDE, SIDE, (RindPoint){ 1, 1 }, (RindPoint){ sign * step.x, sign * step.y });

      mask = combine (before, moved);
    }
  return mask;
}

/* The fruit keeps clear of the picture's edges, so the first piece of the background is the outside. */
static RindMask *
fill_holes (const RindMask *mask)
{
  g_autoptr (RindMask) all = rind_mask_new (SIDE, SIDE, (guint32[]){ 0, SIDE * SIDE }, 2);
  g_autoptr (RindMask) background = rind_mask_subtract (all, mask);
  g_autoptr (GPtrArray) pieces = rind_mask_split (background);

  return rind_mask_subtract (all, pieces->pdata[0]);
}

static GPtrArray *
outline_closed (const RindMask *mask, int gap)
{
  g_autoptr (RindMask) closed =
      sweep (sweep (rind_mask_ref (mask), gap / 2, rind_mask_unite), gap / 2, rind_mask_intersect);
  g_autoptr (RindMask) filled = fill_holes (closed);

  return rind_mask_outline (filled, (RindOutlineStyle){ RIND_OUTLINE_TOLERANCE, 0.6 });
}

static RindRing *
dup_largest (const GPtrArray *rings)
{
  const RindRing *largest = NULL;

  for (guint i = 0; i < rings->len; i++)
    if (largest == NULL || rind_ring_signed_area (rings->pdata[i]) > rind_ring_signed_area (largest))
      largest = rings->pdata[i];
  return largest != NULL ? rind_ring_ref (largest) : NULL;
}

static RindRing *
outline_as_one (const RindMask *mask)
{
  static const int gaps[] = { 6, 12, 24, WIDEST_GAP };
  g_autoptr (GPtrArray) pieces = outline_closed (mask, 0);

  for (guint i = 0; pieces->len > 1 && i < G_N_ELEMENTS (gaps); i++)
    {
      g_autoptr (GPtrArray) bridged = outline_closed (mask, gaps[i]);

      if (bridged->len == 1)
        return dup_largest (bridged);
    }
  return dup_largest (pieces);
}

RindRing *
rind_single_ring (RindRing *const *pieces, int n_pieces, const RindRing *cover)
{
  RindBox box = { 0 };

  for (int i = 0; i < n_pieces; i++)
    box = i == 0 ? rind_ring_bounds (pieces[i]) : rind_box_unite (box, rind_ring_bounds (pieces[i]));
  if (!(rind_box_area (box) > 0))
    return NULL;

  double scale = FRUIT_SIDE / MAX (box.x1 - box.x0, box.y1 - box.y0);
  Frame frame = { scale, { (SIDE - scale * (box.x0 + box.x1)) / 2, (SIDE - scale * (box.y0 + box.y1)) / 2 } };
  g_autoptr (RindMask) fruit = draw (frame, pieces, n_pieces);
  g_autoptr (RindMask) hidden = draw (frame, (RindRing *const *) &cover, cover != NULL);
  g_autoptr (RindMask) seen = rind_mask_subtract (fruit, hidden);
  g_autoptr (RindRing) ring = outline_as_one (seen);

  if (ring == NULL)
    return NULL;
  return rind_ring_transform (ring, (RindPoint){ 1 / scale, 1 / scale },
                              (RindPoint){ -frame.offset.x / scale, -frame.offset.y / scale });
}
