/* Renders the sample photos at build time, into the folder that is its one argument. */
#include <math.h>

#include "data/sample/rind-sample-paint.h"

#define WIDTH RIND_SAMPLE_WIDTH
#define HEIGHT RIND_SAMPLE_HEIGHT

static const RindColour bark = { 0.42, 0.33, 0.25 }, vine = { 0.40, 0.54, 0.22 };

/* A photo is built from the back, a layer at a time. */
typedef struct
{
  const RindSampleScene *scene;
  GRand *random;
  cairo_t *photo, *layer;
} Studio;

static double
pick (Studio *studio, double low, double high)
{
  return g_rand_double_range (studio->random, low, high);
}

static cairo_t *
create_canvas (cairo_format_t format)
{
  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (format, WIDTH, HEIGHT);

  return cairo_create (surface);
}

/* Lays the layer on the photo, over its own soft shadow, and empties it. */
static void
lay_down (Studio *studio, int blur_radius, double shadow_alpha)
{
  cairo_surface_t *layer = cairo_get_target (studio->layer);
  g_autoptr (cairo_t) shadow = create_canvas (CAIRO_FORMAT_A8);

  cairo_set_source_surface (shadow, layer, 12, 18);
  cairo_paint (shadow);
  rind_paint_blur (cairo_get_target (shadow), 12);
  cairo_set_source_rgba (studio->photo, 0.01, 0.03, 0.02, shadow_alpha);
  cairo_mask_surface (studio->photo, cairo_get_target (shadow), 0, 0);

  if (blur_radius > 0)
    rind_paint_blur (layer, blur_radius);
  cairo_set_source_surface (studio->photo, layer, 0, 0);
  cairo_paint (studio->photo);
  cairo_destroy (studio->layer);
  studio->layer = create_canvas (CAIRO_FORMAT_ARGB32);
}

static void
scatter_leaves (Studio *studio, int count, double length, double light)
{
  for (int i = 0; i < count; i++)
    {
      double x = pick (studio, -100, WIDTH + 100), y = pick (studio, -200, HEIGHT),
             angle = pick (studio, -0.6, G_PI + 0.6);
      double size = pick (studio, 0.7, 1.2),
             sunlight = pick (studio, 0.7, 1.2) + 0.5 * rind_paint_noise (x / 500, y / 500);

      rind_paint_leaf (studio->layer, studio->random, x, y, angle, length * size, light * sunlight);
    }
}

static void
paint_background (Studio *studio)
{
  g_autoptr (cairo_pattern_t) sky = cairo_pattern_create_linear (0, 0, 0.2 * WIDTH, HEIGHT);

  cairo_pattern_add_color_stop_rgb (sky, 0, 0.86, 0.93, 0.98);
  cairo_pattern_add_color_stop_rgb (sky, 0.4, 0.66, 0.78, 0.50);
  cairo_pattern_add_color_stop_rgb (sky, 1, 0.10, 0.19, 0.08);
  cairo_set_source (studio->layer, sky);
  cairo_paint (studio->layer);
  scatter_leaves (studio, 900, 130, 1);
  lay_down (studio, 11, 0);
  scatter_leaves (studio, 110, 230, 0.7);
  lay_down (studio, 4, 0.3);
}

static double
find_branch_y (const RindSampleScene *scene, double x)
{
  const double *y = scene->branch_y;
  double t = x / WIDTH;

  return y[0] * (2 * t - 1) * (t - 1) + y[1] * 4 * t * (1 - t) + y[2] * t * (2 * t - 1)
         + 22 * rind_paint_noise (x / 330, scene->seed);
}

/* Where a fruit's twig leaves the branch. */
static double
find_fork_x (const RindSampleScene *scene, const RindSampleFruit *fruit)
{
  return fruit->x - 0.2 * (fruit->y - find_branch_y (scene, fruit->x));
}

static void
paint_branch (Studio *studio)
{
  const RindSampleScene *scene = studio->scene;
  RindColour colour = scene->is_tomato ? vine : bark;

  for (const RindSampleFruit *fruit = scene->fruit; fruit < scene->fruit + RIND_SAMPLE_N_FRUIT; fruit++)
    {
      double x = find_fork_x (scene, fruit), y = find_branch_y (scene, x), top = fruit->y - fruit->radius - 20;

      cairo_move_to (studio->layer, x, y);
      cairo_curve_to (studio->layer, fruit->x, y + 0.3 * (top - y), fruit->x + 25, y + 0.6 * (top - y), fruit->x + 8,
                      top);
      rind_paint_twig (studio->layer, colour, 15);
    }
  for (int x = -40; x <= WIDTH + 40; x += 20)
    cairo_line_to (studio->layer, x, find_branch_y (scene, x));
  rind_paint_twig (studio->layer, colour, scene->is_tomato ? 32 : 52);
  rind_paint_texture (cairo_get_target (studio->layer), 11, scene->is_tomato ? 0.12 : 0.45);
  lay_down (studio, 0, 0.45);
}

static void
paint_branch_leaves (Studio *studio, int count, double least_angle, double most_angle, double light)
{
  for (int i = 0; i < count; i++)
    {
      double x = WIDTH * (i + pick (studio, 0, 1)) / count, angle = pick (studio, least_angle, most_angle);
      double length = pick (studio, 200, 310), sunlight = pick (studio, 0.8, 1.2);

      rind_paint_leaf (studio->layer, studio->random, x, find_branch_y (studio->scene, x), angle, length,
                       light * sunlight);
    }
}

static void
lay_down_leaves (Studio *studio)
{
  rind_paint_texture (cairo_get_target (studio->layer), 60, 0.22);
  rind_paint_texture (cairo_get_target (studio->layer), 6, 0.08);
  lay_down (studio, 0, 0.45);
}

static void
paint_stalk (Studio *studio, const RindSampleFruit *fruit)
{
  double y = fruit->y - 0.8 * fruit->radius, top = fruit->y - fruit->radius - 20;

  for (int sepal = 0; studio->scene->is_tomato && sepal < 5; sepal++)
    {
      double angle = 2 * G_PI * sepal / 5 + fruit->x, x = 0.42 * fruit->radius * cos (angle);
      double drop = fruit->radius * (0.06 + 0.17 * sin (angle));

      cairo_move_to (studio->layer, fruit->x - 7 * sin (angle), y + 6 * cos (angle));
      cairo_curve_to (studio->layer, fruit->x + x / 2, y + drop / 3, fruit->x + x / 2, y + drop, fruit->x + x,
                      y + drop);
      cairo_curve_to (studio->layer, fruit->x + x, y - 4, fruit->x + x / 2, y - 12, fruit->x + 7 * sin (angle),
                      y - 6 * cos (angle));
      rind_paint_set_colour (studio->layer, vine, 0.6 + 0.05 * sepal, 1);
      cairo_fill (studio->layer);
    }
  cairo_move_to (studio->layer, fruit->x, y);
  cairo_curve_to (studio->layer, fruit->x - 2, y - 15, fruit->x, top + 20, fruit->x + 8, top);
  rind_paint_twig (studio->layer, studio->scene->is_tomato ? vine : bark, studio->scene->is_tomato ? 13 : 8);
}

/* Lays a leaf along the fruit's edge, so that it hides about a fifth. */
static void
cover_fruit (Studio *studio, const RindSampleFruit *fruit)
{
  double side = fruit->leaf_degrees * G_PI / 180, length = 2.3 * fruit->radius;
  double angle = side + (cos (side) > 0 ? G_PI_2 : -G_PI_2); /* hanging down */
  double x = fruit->x + 0.88 * fruit->radius * cos (side), y = fruit->y + 0.88 * fruit->radius * sin (side);

  rind_paint_leaf (studio->layer, studio->random, x - 0.65 * length * cos (angle), y - 0.65 * length * sin (angle),
                   angle, length, 1.1);
}

static cairo_status_t
render (const RindSampleScene *scene, const char *path)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (scene->seed);
  g_autoptr (cairo_t) photo = create_canvas (CAIRO_FORMAT_RGB24);
  Studio studio = { scene, random, photo, create_canvas (CAIRO_FORMAT_ARGB32) };

  paint_background (&studio);
  scatter_leaves (&studio, 22, 280, 0.8);
  paint_branch_leaves (&studio, 24, 0, 2 * G_PI, 0.9);
  lay_down_leaves (&studio);
  paint_branch (&studio);
  for (int i = 0; i < RIND_SAMPLE_N_FRUIT; i++)
    {
      rind_paint_fruit (studio.layer, scene, &scene->fruit[i]);
      paint_stalk (&studio, &scene->fruit[i]);
      lay_down (&studio, 0, 0.5);
    }
  paint_branch_leaves (&studio, 9, 1.05 * G_PI, 1.95 * G_PI, 1.15);
  for (int i = 0; i < RIND_SAMPLE_N_FRUIT; i++)
    if (scene->fruit[i].leaf_degrees != 0)
      cover_fruit (&studio, &scene->fruit[i]);
  lay_down_leaves (&studio);
  cairo_destroy (studio.layer);
  return cairo_surface_write_to_png (cairo_get_target (photo), path);
}

int
main (int argc, char **argv)
{
  int n_failures = 0;

  g_return_val_if_fail (argc == 2, EXIT_FAILURE);

#pragma omp parallel for schedule(dynamic) reduction(+ : n_failures)
  for (gsize i = 0; i < G_N_ELEMENTS (rind_sample_scenes); i++)
    {
      g_autofree char *path = g_build_filename (argv[1], rind_sample_scenes[i].name, NULL);
      cairo_status_t status = render (&rind_sample_scenes[i], path);

      if (status != CAIRO_STATUS_SUCCESS)
        g_printerr ("%s: %s\n", path, cairo_status_to_string (status));
      n_failures += status != CAIRO_STATUS_SUCCESS;
    }
  return n_failures > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
