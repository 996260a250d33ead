/* One op applied to arrays, as plain data: what a kernel is given, on the host or on the GPU. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define RIND_MAX_INPUTS 8

/* Every tensor is [n, h, w, c], channels last. Contours are [count, 1, vertices, channels]. A row is the channels of
 * one pixel or vertex. */
typedef struct
{
  int n, h, w, c;
} RindDims;

typedef enum
{
  RIND_FLOAT32,
  RIND_FLOAT16,
  RIND_UINT8,
} RindType;

/* Each op's inputs, with optional ones in brackets, and the parameters that it reads. */
typedef enum
{
  /* These compute nothing. */
  RIND_OP_INPUT,
  RIND_OP_WEIGHT,
  RIND_OP_RESHAPE, /* x; dims */
  RIND_OP_SLICE,   /* x; dims.c channels from `offset` */
  RIND_OP_CONCAT,  /* parts, along the channels */

  /* Dense maths, which each back end has from its own library. */
  RIND_OP_CONV,   /* x, filter, [bias], [residual]; window, activation, adds_last */
  RIND_OP_MATMUL, /* a, b, as n matrices of h * w rows; transposes */

  /* The rest have one body for all back ends. An input that is smaller than the output is stretched over it. */
  RIND_OP_NORMALISE,    /* RGB bytes */
  RIND_OP_STRETCH,      /* x; dims */
  RIND_OP_SUM,          /* terms; factors */
  RIND_OP_MULTIPLY_ADD, /* a, b, c. B may have one channel */
  RIND_OP_ACTIVATE,     /* x; activation */
  RIND_OP_BATCH_NORM,   /* x, gain, bias, mean, variance */
  RIND_OP_LAYER_NORM,   /* x, gain, bias; activation */
  RIND_OP_SOFTMAX,      /* x, times factors[0] */
  RIND_OP_MAX_POOL,     /* x; window */
  RIND_OP_MEAN,         /* x, over its vertices */
  RIND_OP_WRAP,         /* x, with `offset` vertices repeated at each end */
  RIND_OP_CYCLE,        /* x, with channel c read ((c mod 7) - 3) * `offset` vertices on */
  RIND_OP_SAMPLE,       /* map, points */
  RIND_OP_DETECT,       /* sides and class logits of each level in turn; rows of RindDetection */
  RIND_OP_FRAME,        /* contour; its middle's x and y, and its size */
  RIND_OP_PLACE,        /* contour, frame, [pinned] */
  RIND_OP_ARMS,         /* contour, frame, bends */
  RIND_OP_MOVE,         /* contour, frame, offsets, [pinned] */
  RIND_OP_ERROR,        /* frame, a snake's output */
  RIND_OP_INITIAL,      /* centre, shape */
  RIND_OP_DIAMOND,      /* box; dims */
  RIND_OP_OCTAGON,      /* extreme points; dims */
  RIND_N_OPS,
} RindOp;

enum
{
  RIND_CONV_X,
  RIND_CONV_FILTER,
  RIND_CONV_BIAS,
  RIND_CONV_RESIDUAL,
};

#define RIND_NORM_EPSILON 1e-5F
#define RIND_MAP_STRIDE 4 /* pixels to a cell of the map that contours read */
#define RIND_N_ARM_TAPS 17

typedef struct
{
  float x0, y0, x1, y1, score, label;
} RindDetection;

typedef enum
{
  RIND_IDENTITY,
  RIND_RELU,
  RIND_SILU,
  RIND_SIGMOID,
} RindActivation;

typedef struct
{
  int height, width, stride, pad, dilation;
} RindWindow;

typedef struct
{
  RindDims dims;
  RindWindow window;
  RindActivation activation;
  bool adds_last;  /* the residual is added after the activation, not before */
  bool transposes; /* b */
  int offset;
  float factors[RIND_MAX_INPUTS];
} RindParameters;

typedef struct
{
  void *data; /* NULL for an input that is left out */
  RindType type;
  RindDims dims;
  int pitch; /* elements from one row to the next: more than dims.c in a slice */
} RindArray;

typedef struct
{
  RindOp op;
  int n_inputs;
  RindArray in[RIND_MAX_INPUTS], out;
  RindParameters parameters;
} RindCall;

static inline int
rind_dims_rows (RindDims dims)
{
  return dims.n * dims.h * dims.w;
}

static inline size_t
rind_dims_count (RindDims dims)
{
  return (size_t) rind_dims_rows (dims) * dims.c;
}

static inline bool
rind_dims_equal (RindDims a, RindDims b)
{
  return a.n == b.n && a.h == b.h && a.w == b.w && a.c == b.c;
}

static inline size_t
rind_type_size (RindType type)
{
  return type == RIND_FLOAT32 ? 4 : type == RIND_FLOAT16 ? 2 : 1;
}
