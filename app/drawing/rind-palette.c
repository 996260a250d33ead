/* Colours chosen far apart in CIELAB for every kind of sight. None is dark, green, or the white of handles, and
 * those of ripe fruit come late. */
#include "app/drawing/rind-palette.h"

RindColour
rind_palette_get_colour (guint index)
{
  static const guint32 colours[] = {
    0xffe119, 0x3db8ff, 0x7755ff, 0xbbeecc, 0xcc33aa, 0xff5a36, 0xee8877, 0xaa6677,
    0xcc99bb, 0x00ffff, 0xee0044, 0x7788ff, 0xffbb44, 0xbb33cc, 0xdd77dd, 0xff7700,
  };
  guint32 colour = colours[index % G_N_ELEMENTS (colours)];

  return (RindColour){ (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0 };
}
