/* The layers that both networks are made of. Each finds its weights under SCOPE, and names its result after it. */
#pragma once

#include "engine/graph/rind-graph.h"

RindWindow rind_square (int size, int stride); /* padded to keep the map's size at stride 1 */

RindTensor *rind_conv (RindScope scope, RindTensor *x, int width, RindWindow window); /* without a bias */
RindTensor *rind_linear (RindScope scope, RindTensor *x, int width);
RindTensor *rind_output_layer (RindScope scope, RindTensor *x, int width); /* linear, and near zero at first */
RindTensor *rind_label_layer (RindScope scope, RindTensor *x,
                              float start); /* a logit for each label, near START at first */
RindTensor *rind_batch_norm (RindScope scope, RindTensor *conv);
RindTensor *rind_layer_norm (RindScope scope, RindTensor *x);
RindTensor *rind_conv_bn (RindScope scope, RindTensor *x, int width, RindWindow window);
RindTensor *rind_conv_bn_silu (RindScope scope, RindTensor *x, int width, int size, int stride);
RindTensor *rind_hidden (RindScope scope, RindTensor *x, int width); /* a head's hidden layer */

RindTensor *rind_activation (RindTensor *x, RindActivation activation);
RindTensor *rind_add (RindTensor *a, RindTensor *b);
RindTensor *rind_max_pool (RindTensor *x, int size); /* without overlap */
RindTensor *rind_upsample (RindTensor *x);           /* twofold, by repetition */

/* Scaled dot-product attention among all the rows of each image or contour. */
RindTensor *rind_attention (RindTensor *query, RindTensor *key, RindTensor *value);
