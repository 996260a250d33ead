/* Finds a photo's foliage by its colour, and gives a piece of it the shape of a leaf. */
#include "app/probe/rind-leaf.h"

#include "app/figures/rind-difference.h"
#include "app/figures/rind-pixels.h"

#define BREADTH 0.6 /* a leaf's, to its length */
#define N_SIDE_POINTS 32
#define MAP_SIDE 128       /* foliage is looked for at this size */
#define FULL_GREENNESS 0.3 /* any greener is no more of a leaf */
#define FRUIT_PENALTY 1e3  /* so that one cell of fruit outweighs any foliage */
#define MOST_SIDE 2048     /* of a leaf's pixels */
#define N_SIZES 8
#define SHRINK 0.75
#define SHRINK_PENALTY 0.018 /* in greenness, for each step down in size */

struct _RindLeaf
{
  cairo_surface_t *pixels;
};

RindRing *
rind_leaf_pose_dup_ring (RindLeafPose pose)
{
  RindRing *ring = rind_ring_new (NULL, 2 * N_SIDE_POINTS);
  double cosine = pose.length * cos (pose.angle), sine = pose.length * sin (pose.angle);

  for (int i = 0; i < ring->n_points; i++)
    {
      /* Ovate: broadest nearer the stalk, and pointed at the tip. */
      double way = 1 - fabs (1 - (double) i / N_SIDE_POINTS), along = way - 0.5;
      double across = (i < N_SIDE_POINTS ? -BREADTH : BREADTH) / 2 * pow (sin (G_PI * pow (way, 0.8)), 0.85);

      ring->points[i] =
          (RindPoint){ pose.centre.x + along * cosine - across * sine, pose.centre.y + along * sine + across * cosine };
    }
  return ring;
}

/* How like foliage each cell is, summed over all cells above and to the left of each corner. */
typedef struct
{
  int width, height;
  double *sums;
} FoliageMap;

/* The excess green index, which hardly changes with the light. */
static double
get_greenness (const guint8 *pixel)
{
  return MIN (FULL_GREENNESS, (2.0 * pixel[1] - pixel[0] - pixel[2]) / (pixel[0] + pixel[1] + pixel[2] + 60));
}

/* A byte for each cell, which is 1 where a fruit's box reaches into it. */
static guint8 *
dup_fruit_cells (const RindFruitSet *set, int width, int height)
{
  guint8 *cells = g_malloc0_n (width, height);

  for (const RindFruit *fruit = set->fruit; fruit < set->fruit + set->n_fruit; fruit++)
    for (int y = fruit->bounds.y0 * height / set->height; y < fruit->bounds.y1 * height / set->height; y++)
      for (int x = fruit->bounds.x0 * width / set->width; x < fruit->bounds.x1 * width / set->width; x++)
        cells[y * width + x] = 1;
  return cells;
}

static FoliageMap
map_foliage (const RindImage *image, const RindFruitSet *set)
{
  double zoom = MIN (1, (double) MAP_SIDE / MAX (image->width, image->height));
  FoliageMap map = { MAX (1, image->width * zoom), MAX (1, image->height * zoom), NULL };
  g_autoptr (RindImage) small = rind_image_resize (image, map.width, map.height);
  g_autofree guint8 *has_fruit = dup_fruit_cells (set, map.width, map.height);
  int stride = map.width + 1;

  map.sums = g_new0 (double, stride *(map.height + 1));
  for (int y = 0; y < map.height; y++)
    for (int x = 0; x < map.width; x++)
      {
        double *corner = &map.sums[y * stride + x];

        corner[stride + 1] = corner[stride] + corner[1] - corner[0] + get_greenness (rind_image_get_pixel (small, x, y))
                             - FRUIT_PENALTY * has_fruit[y * map.width + x];
      }
  return map;
}

static double
get_mean (const FoliageMap *map, RindRegion region)
{
  const double *top = &map->sums[region.y * (map->width + 1) + region.x],
               *bottom = top + region.height * (map->width + 1);

  return (bottom[region.width] - bottom[0] - top[region.width] + top[0]) / (region.width * region.height);
}

/* The best cells for a leaf of LENGTH cells. A smaller piece, which will be enlarged, wins if it is much greener. */
static RindRegion
find_foliage (const FoliageMap *map, double length)
{
  RindRegion best = { 0, 0, 1, 1 };
  double best_worth = -INFINITY;

  length = MIN (length, MIN (map->width, map->height / BREADTH));
  for (int size = 0; size < N_SIZES; size++, length *= SHRINK)
    {
      RindRegion region = { .width = MAX (1, length), .height = MAX (1, length * BREADTH) };

      for (region.y = 0; region.y + region.height <= map->height; region.y++)
        for (region.x = 0; region.x + region.width <= map->width; region.x++)
          {
            double worth = get_mean (map, region) - size * SHRINK_PENALTY;

            if (worth > best_worth)
              {
                best = region;
                best_worth = worth;
              }
          }
    }
  return best;
}

RindLeaf *
rind_leaf_cut (const RindImage *image, const RindFruitSet *set, double length)
{
  RindLeaf *self = g_new (RindLeaf, 1);
  FoliageMap map = map_foliage (image, set);
  RindRegion cells = find_foliage (&map, length * map.width / set->width);
  g_autoptr (RindImage) piece = rind_image_crop (
      image, (RindRegion){ cells.x * image->width / map.width, cells.y * image->height / map.height,
                           cells.width * image->width / map.width, cells.height * image->height / map.height });
  g_autoptr (RindImage) fitted =
      rind_image_resize (piece, MIN (piece->width, MOST_SIDE), MIN (piece->height, MOST_SIDE));

  g_free (map.sums);
  self->pixels = rind_image_dup_surface (fitted);
  return self;
}

void
rind_leaf_free (RindLeaf *self)
{
  cairo_surface_destroy (self->pixels);
  g_free (self);
}

void
rind_leaf_draw (const RindLeaf *self, cairo_t *cr, const RindViewport *view, RindLeafPose pose)
{
  if (pose.length <= 0)
    return;

  int width = cairo_image_surface_get_width (self->pixels), height = cairo_image_surface_get_height (self->pixels);
  /* A surface of its own on the shared bytes, for cairo changes even a source as it draws. */
  g_autoptr (cairo_surface_t) pixels = cairo_image_surface_create_for_data (
      cairo_image_surface_get_data (self->pixels), CAIRO_FORMAT_RGB24, width, height, 4 * width);
  g_autoptr (RindRing) ring = rind_leaf_pose_dup_ring (pose);
  RindPoint centre = rind_viewport_to_area (view, pose.centre);

  cairo_save (cr);
  rind_trace_ring (cr, view, ring);
  cairo_clip (cr);
  cairo_translate (cr, centre.x, centre.y);
  cairo_rotate (cr, pose.angle);
  cairo_scale (cr, view->zoom * pose.length / width, view->zoom * pose.length * BREADTH / height);
  cairo_set_source_surface (cr, pixels, -width / 2.0, -height / 2.0);
  cairo_paint (cr);
  cairo_restore (cr);
  cairo_surface_finish (pixels); /* makes a recording take its copy */
}
