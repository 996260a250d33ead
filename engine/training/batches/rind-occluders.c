/* Copies pixels within one tile, so that what is pasted has the light and the grain of what it hides. */
#include "engine/training/batches/rind-occluders.h"

#include "engine/training/batches/rind-chance.h"
#include "engine/training/batches/rind-single-ring.h"

#define N_LEAF_POINTS 32
#define N_ATTEMPTS 8
#define LEAST_SHARE_SEEN 0.3

typedef struct
{
  RindRing *ring;   /* where it is pasted; NULL if the attempt failed */
  RindPoint offset; /* from there to where it comes from, in whole pixels */
  int label;        /* RIND_NO_LABEL for a leaf */
} Occluder;

static RindPoint
middle_of (RindBox box)
{
  return (RindPoint){ (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2 };
}

static gboolean
is_clear_of_edges (const RindSpecimen *tile, RindBox box)
{
  return box.x0 > 0.5 && box.y0 > 0.5 && box.x1 < tile->image->width - 0.5 && box.y1 < tile->image->height - 0.5;
}

static gboolean
touches (RindBox box, const RindTruth *truth)
{
  return rind_box_area (rind_box_intersect (box, rind_ring_bounds (truth->ring))) > 0;
}

static gboolean
is_background (const RindSpecimen *tile, RindBox box)
{
  for (guint i = 0; i < tile->truths->len; i++)
    if (touches (box, rind_specimen_get_truth (tile, i)))
      return FALSE;
  return is_clear_of_edges (tile, box);
}

/* Pointed at both ends, and anything from a stem's width to a broad leaf's. */
static RindRing *
draw_leaf_ring (RindPoint place, double size, GRand *random)
{
  RindRing *ring = rind_ring_new (NULL, N_LEAF_POINTS);
  double length = size * g_rand_double_range (random, 0.4, 0.8), angle = rind_spread (random, G_PI);
  double width = length * g_rand_double_range (random, 0.15, 0.85);

  for (int i = 0; i < N_LEAF_POINTS; i++)
    {
      double turn = 2 * G_PI * i / N_LEAF_POINTS;
      double along = length * cos (turn), across = width * sin (turn) * fabs (sin (turn));

      ring->points[i] = (RindPoint){ place.x + along * cos (angle) - across * sin (angle),
                                     place.y + along * sin (angle) + across * cos (angle) };
    }
  return ring;
}

static Occluder
draw_leaf (const RindSpecimen *tile, RindPoint place, double size, GRand *random)
{
  g_autoptr (RindRing) ring = draw_leaf_ring (place, size, random);
  RindBox box = rind_ring_bounds (ring);
  double dx = round (g_rand_double (random) * tile->image->width - place.x);
  double dy = round (g_rand_double (random) * tile->image->height - place.y);

  if (!is_background (tile, (RindBox){ box.x0 + dx, box.y0 + dy, box.x1 + dx, box.y1 + dy }))
    return (Occluder){ 0 };
  return (Occluder){ g_steal_pointer (&ring), { dx, dy }, RIND_NO_LABEL };
}

static Occluder
draw_fruit (const RindSpecimen *original, RindPoint place, GRand *random)
{
  const RindTruth *fruit = rind_specimen_get_truth (original, g_rand_int_range (random, 0, original->truths->len));
  RindBox box = rind_ring_bounds (fruit->ring);
  RindPoint offset = { round (middle_of (box).x - place.x), round (middle_of (box).y - place.y) };
  g_autoptr (RindRing) ring =
      rind_ring_transform (fruit->ring, (RindPoint){ 1, 1 }, (RindPoint){ -offset.x, -offset.y });

  if (fruit->kind != RIND_TRUTH_OUTLINE || !is_clear_of_edges (original, box)
      || !is_clear_of_edges (original, rind_ring_bounds (ring)))
    return (Occluder){ 0 };
  return (Occluder){ g_steal_pointer (&ring), offset, fruit->label };
}

static Occluder
draw_occluder (const RindSpecimen *original, RindBox victim, GRand *random)
{
  gboolean is_leaf = rind_chance (random, 0.7);
  double size = (victim.x1 - victim.x0 + victim.y1 - victim.y0) / 2, angle = rind_spread (random, G_PI);
  double distance = size * (g_rand_double_range (random, 0.2, 0.45) + (is_leaf ? 0 : 0.3));
  RindPoint place = { middle_of (victim).x + distance * cos (angle), middle_of (victim).y + distance * sin (angle) };

  return is_leaf ? draw_leaf (original, place, size, random) : draw_fruit (original, place, random);
}

/* The rings of TILE's truths behind COVER; NULL if one would be lost from sight, or has no outline to cut. */
static GPtrArray *
dup_covered_rings (const RindSpecimen *tile, const RindRing *cover)
{
  g_autoptr (GPtrArray) rings = rind_ring_array_new ();

  for (guint i = 0; i < tile->truths->len; i++)
    {
      const RindTruth *truth = rind_specimen_get_truth (tile, i);
      gboolean is_touched = touches (rind_ring_bounds (cover), truth);
      g_autoptr (RindRing) ring = is_touched ? rind_single_ring (&truth->ring, 1, cover) : rind_ring_ref (truth->ring);

      if (ring == NULL || (is_touched && truth->kind != RIND_TRUTH_OUTLINE)
          || rind_ring_signed_area (ring) < LEAST_SHARE_SEEN * rind_ring_signed_area (truth->ring))
        return NULL;
      g_ptr_array_add (rings, g_steal_pointer (&ring));
    }
  return g_steal_pointer (&rings);
}

static gboolean
try_to_hide (RindSpecimen *tile, const RindSpecimen *original, RindBox victim, GRand *random)
{
  Occluder occluder = draw_occluder (original, victim, random);
  g_autoptr (RindRing) cover = occluder.ring;
  g_autoptr (GPtrArray) rings = cover != NULL ? dup_covered_rings (tile, cover) : NULL;

  if (rings == NULL)
    return FALSE;
  for (guint i = 0; i < rings->len; i++)
    {
      rind_ring_unref (rind_specimen_get_truth (tile, i)->ring);
      rind_specimen_get_truth (tile, i)->ring = rind_ring_ref (rings->pdata[i]);
    }
  rind_specimen_paint (tile, cover, original->image, occluder.offset);
  if (occluder.label != RIND_NO_LABEL)
    rind_specimen_add (tile, (RindTruth){ g_steal_pointer (&cover), RIND_TRUTH_OUTLINE, occluder.label });
  return TRUE;
}

static RindSpecimen *
copy_specimen (const RindSpecimen *specimen)
{
  const RindImage *image = specimen->image;
  RindSpecimen *copy = rind_specimen_new (rind_image_new (image->width, image->height));

  memcpy (copy->image->pixels, image->pixels, (gsize) image->width * image->height * 3);
  for (guint i = 0; i < specimen->truths->len; i++)
    {
      rind_ring_ref (rind_specimen_get_truth (specimen, i)->ring);
      rind_specimen_add (copy, *rind_specimen_get_truth (specimen, i));
    }
  return copy;
}

void
rind_occluders_paste (RindSpecimen *tile, double share, GRand *random)
{
  g_autoptr (RindSpecimen) original = copy_specimen (tile);

  for (guint i = 0; i < original->truths->len; i++)
    {
      RindBox victim = rind_ring_bounds (rind_specimen_get_truth (original, i)->ring);
      int n_attempts = rind_chance (random, share) ? N_ATTEMPTS : 0;

      while (n_attempts > 0 && !try_to_hide (tile, original, victim, random))
        n_attempts--;
    }
}
