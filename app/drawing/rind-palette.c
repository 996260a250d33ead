/* Light colours, since every outline has a dark rim. */
#include "app/drawing/rind-palette.h"

RindColour
rind_palette_get_colour (guint index)
{
  static const guint32 colours[] = {
    0xffe119, 0x3db8ff, 0xff5a36, 0xffffff, 0xa066ff, 0x7dffd4, 0xff9fb2, 0xe0218a,
    0xffa02e, 0xc9c2ff, 0x00b89c, 0xd9b38c, 0x5c7cff, 0xd4ff8a, 0xff7dff, 0xa8a8a8,
  };
  guint32 colour = colours[index % G_N_ELEMENTS (colours)];

  return (RindColour){ (colour >> 16) / 255.0, (colour >> 8 & 0xff) / 255.0, (colour & 0xff) / 255.0 };
}
