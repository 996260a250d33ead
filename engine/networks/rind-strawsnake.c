/* StrawSnake: a YOLOv8 box, a diamond, extreme points, an octagon, and three snakes with DSConv and MFRB. */
#include <glib/gi18n.h>

#include "engine/geometry/rind-ring.h"
#include "engine/networks/rind-layers.h"
#include "engine/networks/rind-snake.h"
#include "engine/networks/rind-yolo.h"

#define POINTS_PER_SIDE 15

static RindEncoding
encode (RindScope scope, RindTensor *pixels, int n_labels)
{
  RindYolo yolo = rind_yolo (rind_enter (scope, "yolo"), RIND_APPLY (RIND_OP_NORMALISE, (pixels), 0), n_labels);
  RindTensor *x = rind_concat_pair (rind_upsample (yolo.coarse), yolo.fine); /* stride 4 */

  x = rind_c2f (rind_enter (scope, "detail.0"), x, RIND_N_FEATURES, 1, FALSE);
  return (RindEncoding){ { rind_conv_bn_silu (rind_enter (scope, "detail.1"), x, RIND_N_FEATURES, 3, 1) },
                         yolo.detections };
}

/* A small snake deforms the diamond, whose four corners become the top, right, bottom and left points. */
static RindTensor *
extreme_points (RindScope scope, RindTensor *features, RindTensor *diamond)
{
  RindTensor *moved = rind_snake (scope, (RindSnakeOptions){ 64, TRUE, TRUE }, features, diamond, NULL).contour;

  return rind_slice (rind_reshape (moved, (RindDims){ moved->dims.n, 1, 4, 2 * POINTS_PER_SIDE }), 0, 2);
}

static RindDeformation
deform (RindScope scope, int snake, RindTensor *features, RindTensor *contour, RindTensor *pinned)
{
  return rind_snake (rind_enter (scope, "snakes.%d", snake), (RindSnakeOptions){ 96, TRUE, TRUE }, features, contour,
                     pinned);
}

static RindOutlining
outline (RindScope scope, RindTensor *const *maps, RindTensor *boxes)
{
  RindTensor *diamond = RIND_APPLY (RIND_OP_DIAMOND, (boxes), .dims = { boxes->dims.n, 1, 4 * POINTS_PER_SIDE, 2 });
  RindTensor *extremes = extreme_points (rind_enter (scope, "extremes"), maps[0], diamond);
  RindTensor *octagon = RIND_APPLY (RIND_OP_OCTAGON, (extremes), .dims = { boxes->dims.n, 1, RIND_N_VERTICES, 2 });
  RindOutlining outlining = { .n_stages = 3, .stages = { diamond, extremes, octagon } };

  rind_network_add_snakes (&rind_strawsnake, scope, maps[0], &outlining);
  return outlining;
}

const RindNetwork rind_strawsnake = {
  .architecture = "strawsnake",
  .n_maps = 1,
  .n_snakes = 3,
  .detects_boxes = TRUE,
  .stage_names = { N_("Diamond"), N_("Extreme points"),
                                       N_("Octagon"), N_("First snake"), N_("Second snake"), N_("Third snake") },
                                                           .encode = encode, .outline = outline, .deform = deform,
                                       };
