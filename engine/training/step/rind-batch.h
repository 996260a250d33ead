/* What one step of training sees. Coordinates are in each image's own pixels. */
#pragma once

#include "engine/geometry/rind-ring.h"
#include "engine/graph/rind-call.h"

typedef struct
{
  int n_images, width, height; /* the sides are multiples of 32 */
  int n_boxes;                 /* the most in one image */
  int n_contours;              /* in all images together. With 0, only the detector is trained */
} RindBatchShape;

typedef struct
{
  int image;
  float vertices[RIND_N_VERTICES][2]; /* evenly spaced, clockwise on screen */
  gboolean is_key[RIND_N_VERTICES];   /* the corners of a simplified outline */
} RindTrueContour;

typedef struct
{
  RindBatchShape shape;
  guint8 *pixels;            /* [images, height, width, 3] */
  RindDetection *boxes;      /* [images, boxes]; the score is not read, and a negative label marks an unused place */
  RindTrueContour *contours; /* [contours] */
  int n_true_contours;       /* how many of those are set; may be 0 */
} RindBatch;

RindBatch *rind_batch_new (RindBatchShape shape); /* black, and with no boxes or contours */
void rind_batch_free (RindBatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindBatch, rind_batch_free)

/* A step's source of random numbers: even from 0 to 1, or standard normal. */
typedef struct
{
  void (*draw) (gpointer data, gboolean is_normal, float *values, int count);
  gpointer data;
} RindDice;

RindDice rind_dice_from_rand (GRand *random); /* borrows RANDOM */
