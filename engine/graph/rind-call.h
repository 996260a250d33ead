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
  RIND_BFLOAT16,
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
  RIND_OP_CONV,                 /* x, filter, [bias], [residual]; window, activation, adds_last */
  RIND_OP_CONV_INPUT_GRADIENT,  /* dy, filter; window, dims */
  RIND_OP_CONV_FILTER_GRADIENT, /* dy, x; window, dims */
  RIND_OP_MATMUL,               /* a, b, as n matrices of h * w rows; transposes_a, transposes_b */

  /* The rest have one body for all back ends. An input that is smaller than the output is stretched over it. */
  RIND_OP_NORMALISE,    /* RGB bytes */
  RIND_OP_STRETCH,      /* x; dims */
  RIND_OP_SUM,          /* terms; factors */
  RIND_OP_MULTIPLY_ADD, /* a, b, [c]. B may have one channel */
  RIND_OP_ACTIVATE,     /* x; activation */
  RIND_OP_BATCH_NORM,   /* x, gain, bias, mean, variance */
  RIND_OP_LAYER_NORM,   /* x, [gain, bias]; activation */
  RIND_OP_SOFTMAX,      /* x, times factors[0] */
  RIND_OP_MAX_POOL,     /* x; window */
  RIND_OP_MEAN,         /* x, over its vertices */
  RIND_OP_WRAP,         /* x, with `offset` vertices repeated at each end */
  RIND_OP_CYCLE,        /* x, with channel c read ((c mod 7) - 3) * `offset` vertices on */
  RIND_OP_SAMPLE,       /* map, points, [the image that owns each contour] */
  RIND_OP_DETECT,       /* sides and class logits of each level in turn; rows of RindDetection */
  RIND_OP_FRAME,        /* contour; its middle's x and y, and its size */
  RIND_OP_PLACE,        /* contour, frame, [pinned] */
  RIND_OP_ARMS,         /* contour, frame, bends */
  RIND_OP_MOVE,         /* contour, frame, offsets, [pinned] */
  RIND_OP_ERROR,        /* frame, a snake's output */
  RIND_OP_INITIAL,      /* centre, shape */
  RIND_OP_START,        /* box; dims, a RindStartShape in `offset` */
  RIND_OP_OCTAGON,      /* extreme points; dims */

  /* For training: norms, sums and the optimiser. */
  RIND_OP_FOLD,    /* filter or bias, gain, variance, [mean, for a bias] */
  RIND_OP_TOTAL,   /* a, [b]; dims. Sums of runs of rows: of a, and beside them of a * b */
  RIND_OP_MOMENTS, /* totals of x and x * x, running mean, running variance, which it updates; `offset` rows */
  RIND_OP_ADAMW,   /* weights, gradients, two moments, squared norm, RindStepSettings; `offset` rows decay. It updates
                      the weights and moments, and its output is the weights' running average */

  /* Gradients. DY is that of the forward op's output, whose parameters these share. */
  RIND_OP_SHRINK,              /* dy; dims. The opposite of a stretch */
  RIND_OP_WIDEN,               /* dy; dims. The opposite of a slice */
  RIND_OP_UNWRAP,              /* dy; dims */
  RIND_OP_ARGMAX,              /* x. Which row each value of a max pool came from */
  RIND_OP_UNPOOL,              /* dy, argmax; dims */
  RIND_OP_SCATTER,             /* dy, points, [owners]; dims. Its rows are bands of RIND_BAND_HEIGHT lines of the map */
  RIND_OP_ACTIVATE_GRADIENT,   /* dy, x for SiLU and y otherwise */
  RIND_OP_BATCH_NORM_GRADIENT, /* dy, x, gain, mean, variance, totals of dy and dy * x */
  RIND_OP_GAIN_GRADIENT,       /* mean, variance, the same totals */
  RIND_OP_LAYER_NORM_GRADIENT, /* dy, x, gain */
  RIND_OP_SOFTMAX_GRADIENT,    /* dy, y */
  RIND_OP_POINT_GRADIENT,      /* points, dy, map, [owners] */
  RIND_OP_ARMS_GRADIENT,       /* bends, dy, frame */
  RIND_OP_MOVE_GRADIENT,       /* offsets, dy, frame, [pinned] */
  RIND_OP_ERROR_GRADIENT,      /* a snake's output, dy, frame */
  RIND_OP_INITIAL_GRADIENT,    /* shape, dy, centre, y */

  /* What the losses aim at. No gradient flows through these. */
  RIND_OP_ALIGN,        /* contour, guide. One row for each contour */
  RIND_OP_NEAREST,      /* points, contour. The nearest point on the contour, and the index of its nearest vertex */
  RIND_OP_PIN,          /* contour, goal, draws. One row for each contour, of RIND_PIN_CHANNELS for each vertex */
  RIND_OP_FITNESS_CUT,  /* true boxes, detections, three levels' logits */
  RIND_OP_CELL_OWNER,   /* the same, fitness cuts */
  RIND_OP_BOX_STRENGTH, /* true boxes, cell owners */
  RIND_OP_CELL_TARGET,  /* cell owners, true boxes, box strengths; rows of RindDetection */

  /* Losses, times factors[0]. A row holds the gradient of the first input's row, and then the loss. */
  RIND_OP_POINT_LOSS,  /* points, goals, units */
  RIND_OP_KEY_LOSS,    /* contour, truth, units, what is nearest to each true vertex, key weights */
  RIND_OP_ERROR_LOSS,  /* errors, contour, units, what is nearest to each vertex */
  RIND_OP_CENTRE_LOSS, /* logits, goal, number of peaks */
  RIND_OP_CLASS_LOSS,  /* one level's logits, cell targets, their total; its first cell in `offset` */
  RIND_OP_BOX_LOSS,    /* one level's sides, the same, its stride in window.stride. Two losses, by factors[0] and [1] */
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
#define RIND_BAND_HEIGHT 8
#define RIND_PIN_CHANNELS 4 /* x, y, whether the vertex is pinned, and how free it still is */
#define RIND_N_PINS 3

/* Where StrawSnake's contour starts. */
typedef enum
{
  RIND_START_OCTAGON,
  RIND_START_DIAMOND,
  RIND_START_BOX,
  RIND_START_ELLIPSE,
} RindStartShape;

typedef struct
{
  float rate, decay, most_norm;
  float first_beta, second_beta, first_correction, second_correction;
  float average_share; /* of the new weights */
} RindStepSettings;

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
  bool adds_last; /* the residual is added after the activation, not before */
  bool transposes_a, transposes_b;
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
  return type == RIND_FLOAT32 ? 4 : type == RIND_UINT8 ? 1 : 2;
}
