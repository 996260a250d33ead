/* A convolution or one of its gradients, through cuDNN's graph API. */
#pragma once

#include <cudnn.h>
#include <glib.h>

#include "engine/graph/rind-call.h"

gboolean rind_cudnn_check (cudnnStatus_t status, GError **error);

/* Dense, and all of one type. One is the result. */
typedef struct
{
  RindArray x, filter, y;
} RindConvArrays;

typedef struct _RindCudnnConv RindCudnnConv;

RindCudnnConv *rind_cudnn_conv_new (cudnnHandle_t handle, RindOp op, const RindConvArrays *arrays, RindWindow window,
                                    gsize *workspace_size, GError **error);
void rind_cudnn_conv_free (RindCudnnConv *self);
gboolean rind_cudnn_conv_run (RindCudnnConv *self, const RindConvArrays *arrays, gpointer workspace, GError **error);
