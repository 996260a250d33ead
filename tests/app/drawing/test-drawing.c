/* The view's limits, the palette as colour-blind people see it, and outlines as painted. */
#include "app/drawing/rind-outline.h"
#include "tests/support/rind-test.h"

static RindViewport
make_view (int scale)
{
  return rind_viewport_resize ((RindViewport){ .photo_width = 6000, .photo_height = 4000, .scale = 1 }, 916, 700,
                               scale);
}

static void
test_zoom_keeps_its_anchor (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  RindViewport view = make_view (2);

  g_assert_cmpfloat (view.zoom, ==, 0.15);
  for (int trial = 0; trial < 200; trial++)
    {
      RindPoint anchor = { g_rand_double_range (random, 100, 800), g_rand_double_range (random, 100, 600) };
      RindPoint photo = rind_viewport_to_photo (&view, anchor);
      RindViewport closer = rind_viewport_zoom (view, g_rand_double_range (random, 0.16, 100), anchor);

      g_assert_cmpfloat (rind_point_distance (rind_viewport_to_area (&closer, photo), anchor), <, 0.36);
      g_assert_cmpfloat (closer.zoom, <=, RIND_MAX_ZOOM);
      g_assert_cmpfloat (fmod (closer.origin.x, 0.5), ==, 0);
    }
}

static void
test_photo_stays_in_view (void)
{
  RindViewport whole = make_view (1);
  RindViewport close = rind_viewport_show (whole, (RindBox){ 100, 100, 200, 240 });
  RindViewport far = rind_viewport_zoom (close, 0.001, (RindPoint){ 0, 0 });
  RindViewport wider = rind_viewport_resize (whole, 1216, 900, 1);

  g_assert_cmpfloat_with_epsilon (close.zoom, 3, 1e-9);
  g_assert_cmpfloat (rind_viewport_pan (close, (RindPoint){ 1e9, 0 }).origin.x, ==, 458);
  g_assert_cmpfloat (rind_viewport_pan (whole, (RindPoint){ 50, 0 }).origin.x, ==, 8);
  g_assert_true (rind_viewport_is_fitted (&far));
  g_assert_cmpfloat (wider.zoom, ==, 0.2);
  g_assert_cmpfloat (rind_viewport_resize (close, 0, 0, 1).zoom, ==, 0);
}

typedef double Matrix[3][3];

/* CIELAB of COLOUR, as SIGHT changes it in linear RGB. */
static void
perceive (RindColour colour, const Matrix sight, double lab[3])
{
  static const Matrix to_relative_xyz = { { 0.4339, 0.3762, 0.1899 },
                                          { 0.2126, 0.7152, 0.0722 },
                                          { 0.0177, 0.1095, 0.8728 } };
  double linear[3] = { pow (colour.red, 2.2), pow (colour.green, 2.2), pow (colour.blue, 2.2) }, xyz[3] = { 0 };

  for (int i = 0; i < 3; i++)
    {
      double seen = sight[i][0] * linear[0] + sight[i][1] * linear[1] + sight[i][2] * linear[2];

      for (int k = 0; k < 3; k++)
        xyz[k] += to_relative_xyz[k][i] * CLAMP (seen, 0, 1);
    }
  lab[0] = 116 * cbrt (xyz[1]) - 16;
  lab[1] = 500 * (cbrt (xyz[0]) - cbrt (xyz[1]));
  lab[2] = 200 * (cbrt (xyz[1]) - cbrt (xyz[2]));
}

/* Full sight, then protanopia, deuteranopia and tritanopia by Machado, Oliveira and Fernandes (2009). */
static void
test_palette_for_the_colour_blind (void)
{
  static const Matrix sights[] = {
    { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } },
    { { 0.152, 1.053, -0.205 }, { 0.115, 0.786, 0.099 }, { -0.004, -0.048, 1.052 } },
    { { 0.367, 0.861, -0.228 }, { 0.280, 0.673, 0.047 }, { -0.012, 0.043, 0.969 } },
    { { 1.256, -0.077, -0.179 }, { -0.078, 0.931, 0.148 }, { 0.005, 0.691, 0.304 } },
  };

  for (guint sight = 0; sight < G_N_ELEMENTS (sights); sight++)
    for (guint i = 0; i < 8; i++)
      for (guint k = 0; k < i; k++)
        {
          double a[3], b[3];

          perceive (rind_palette_get_colour (i), sights[sight], a);
          perceive (rind_palette_get_colour (k), sights[sight], b);
          g_assert_cmpfloat (hypot (a[0] - b[0], hypot (a[1] - b[1], a[2] - b[2])), >, 20);
        }
}

static void
test_outline_hides_its_bridge (void)
{
  const RindPoint points[] = { { 10, 10 }, { 90, 10 }, { 90, 90 }, { 10, 90 }, { 10, 10 },
                               { 40, 40 }, { 40, 60 }, { 60, 60 }, { 60, 40 }, { 40, 40 } };
  g_autoptr (RindRing) ring = rind_ring_new (points, G_N_ELEMENTS (points));
  g_autoptr (RindShape) shape = rind_shape_new (RIND_SHAPE_POLYGON, "apple", ring);
  g_autoptr (RindFigure) figure = rind_figure_new (shape);
  guint32 pixels[200][200] = { 0 };
  cairo_surface_t *surface =
      cairo_image_surface_create_for_data ((guchar *) pixels, CAIRO_FORMAT_ARGB32, 200, 200, 800);
  cairo_t *cr = cairo_create (surface);

  rind_draw_figure (cr, &(RindViewport){ .origin = { 0.5, 0.5 }, .zoom = 2, .scale = 1 }, figure,
                    (RindPen){ .colour = { 1, 0, 0 } });
  cairo_destroy (cr);
  cairo_surface_destroy (surface);

  g_assert_cmphex (pixels[20][100], ==, 0xffff0000);
  g_assert_cmphex (pixels[80][100], ==, 0xffff0000);
  g_assert_cmphex (pixels[21][100] >> 24, >, 0x80);  /* the rim */
  g_assert_cmphex (pixels[21][100] & 0xff, >, 0x80); /* which is light, as red is dark */
  g_assert_cmphex (pixels[22][100], ==, 0);
  g_assert_cmphex (pixels[50][50], ==, 0);
}

int
main (int argc, char **argv)
{
  rind_test_init (&argc, &argv);
  g_test_add_func ("/view/zoom-keeps-its-anchor", test_zoom_keeps_its_anchor);
  g_test_add_func ("/view/photo-stays-in-view", test_photo_stays_in_view);
  g_test_add_func ("/palette/colour-blind", test_palette_for_the_colour_blind);
  g_test_add_func ("/outline/hides-its-bridge", test_outline_hides_its_bridge);
  return g_test_run ();
}
