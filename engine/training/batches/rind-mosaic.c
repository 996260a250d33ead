/* Lays tiles side by side, and turns their shapes into what the losses take. */
#include "engine/training/batches/rind-mosaic.h"

#include <string.h>

#include "engine/geometry/masks/rind-simplify.h"
#include "engine/training/batches/rind-chance.h"
#include "engine/training/batches/rind-colour-jitter.h"
#include "engine/training/batches/rind-occluders.h"
#include "engine/training/batches/rind-tile.h"

#define LEAST_DIVIDED_SIDE 384 /* a smaller image is one tile, or few fruit would be whole */
#define TELLING_SIZE 48        /* outlines teach less the further they are below this many pixels across */

typedef struct
{
  RindRing *ring;
  int image;
  double lot; /* the lowest are taken */
} Candidate;

typedef struct
{
  RindPhotoPool *pool;
  gint64 step;
  const RindAugmentation *augmentation;
  GRand *random;
  RindBatch *batch;
  GArray *candidates;
  int image, n_boxes; /* that is being filled, and how many it has */
} Composer;

/* What the detector is not told of must not be seen, or it would be taught as background. */
static void
hide_untold (RindSpecimen *tile, int n_free_boxes)
{
  for (guint i = 0; i < tile->truths->len;)
    {
      const RindTruth *truth = rind_specimen_get_truth (tile, i);

      if (truth->kind != RIND_TRUTH_CROWD && n_free_boxes-- > 0)
        {
          i++;
          continue;
        }
      rind_specimen_paint (tile, truth->ring, NULL, (RindPoint){ 0, 0 });
      g_array_remove_index_fast (tile->truths, i);
    }
}

static void
add_truth (Composer *self, const RindTruth *truth, RindPoint offset)
{
  g_autoptr (RindRing) ring = rind_ring_transform (truth->ring, (RindPoint){ 1, 1 }, offset);
  RindBox box = rind_ring_bounds (ring);
  double weight = MIN (sqrt (rind_ring_signed_area (ring)), TELLING_SIZE);

  self->batch->boxes[self->image * self->batch->shape.n_boxes + self->n_boxes++] =
      (RindDetection){ box.x0, box.y0, box.x1, box.y1, .label = truth->label };
  if (truth->kind == RIND_TRUTH_OUTLINE)
    g_array_append_vals (
        self->candidates,
        &(Candidate){ g_steal_pointer (&ring), self->image, -log (1 - g_rand_double (self->random)) / weight }, 1);
}

static gboolean
add_tile (Composer *self, RindRegion region)
{
  RindBatchShape shape = self->batch->shape;
  RindImage canvas = { shape.width, shape.height,
                       .pixels = self->batch->pixels + (gsize) self->image * shape.height * shape.width * 3 };
  g_autoptr (RindSpecimen) photo = rind_photo_pool_draw (self->pool, self->step, self->random);

  if (photo == NULL)
    return FALSE;

  g_autoptr (RindSpecimen) tile = rind_tile_cut (photo, region.width, region.height, self->augmentation, self->random);

  if (self->augmentation->occluders > 0)
    rind_occluders_paste (tile, self->augmentation->occluders, self->random);
  rind_colour_jitter (tile->image, self->augmentation, self->random);
  hide_untold (tile, shape.n_boxes - self->n_boxes);
  for (int y = 0; y < region.height; y++)
    memcpy (rind_image_get_pixel (&canvas, region.x, region.y + y), rind_image_get_pixel (tile->image, 0, y),
            (gsize) region.width * 3);
  for (guint i = 0; i < tile->truths->len; i++)
    add_truth (self, rind_specimen_get_truth (tile, i), (RindPoint){ region.x, region.y });
  return TRUE;
}

/* Where a side of LENGTH is divided; LENGTH if it is not. */
static int
draw_cut (int length, GRand *random)
{
  return length >= LEAST_DIVIDED_SIDE && g_rand_boolean (random) ? length * (0.5 + rind_spread (random, 0.19)) : length;
}

static gboolean
add_image (Composer *self)
{
  RindBatchShape shape = self->batch->shape;
  int xs[] = { 0, draw_cut (shape.width, self->random), shape.width };
  int ys[] = { 0, draw_cut (shape.height, self->random), shape.height };

  self->n_boxes = 0;
  for (int i = 0; i < 4; i++)
    {
      RindRegion region = { xs[i % 2], ys[i / 2], xs[i % 2 + 1] - xs[i % 2], ys[i / 2 + 1] - ys[i / 2] };

      if (region.width > 0 && region.height > 0 && !add_tile (self, region))
        return FALSE;
    }
  return TRUE;
}

static void
fill_contour (RindTrueContour *contour, const Candidate *candidate)
{
  g_autoptr (RindRing) even = rind_ring_resample (candidate->ring, RIND_N_VERTICES);
  RindBox box = rind_ring_bounds (even);
  g_autoptr (RindRing) corners = rind_ring_simplify (even, (box.x1 - box.x0 + box.y1 - box.y0) / 2 / 64);

  contour->image = candidate->image;
  for (int i = 0; i < RIND_N_VERTICES; i++)
    {
      contour->vertices[i][0] = even->points[i].x;
      contour->vertices[i][1] = even->points[i].y;
      for (int k = 0; k < corners->n_points; k++)
        contour->is_key[i] |= corners->points[k].x == even->points[i].x && corners->points[k].y == even->points[i].y;
    }
}

static int
by_lot (gconstpointer a, gconstpointer b)
{
  double lot_a = ((const Candidate *) a)->lot, lot_b = ((const Candidate *) b)->lot;

  return (lot_a > lot_b) - (lot_a < lot_b);
}

/* A contour that is taken twice still teaches twice, since each gets its own sloppy prompt. */
static void
choose_contours (RindBatch *batch, GArray *candidates)
{
  g_array_sort (candidates, by_lot);
  batch->n_true_contours = candidates->len > 0 ? batch->shape.n_contours : 0;
  for (int i = 0; i < batch->n_true_contours; i++)
    fill_contour (&batch->contours[i], &g_array_index (candidates, Candidate, i % candidates->len));
}

static void
candidate_clear (gpointer candidate)
{
  rind_ring_unref (((Candidate *) candidate)->ring);
}

RindBatch *
rind_mosaic_compose (RindPhotoPool *pool, gint64 step, RindBatchShape shape, const RindAugmentation *augmentation,
                     GRand *random)
{
  g_autoptr (RindBatch) batch = rind_batch_new (shape);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  Composer composer = { pool, step, augmentation, random, batch, candidates, 0, 0 };

  g_array_set_clear_func (candidates, candidate_clear);
  for (; composer.image < shape.n_images; composer.image++)
    if (!add_image (&composer))
      return NULL;
  choose_contours (batch, candidates);
  return g_steal_pointer (&batch);
}
