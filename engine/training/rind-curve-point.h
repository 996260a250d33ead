/* A moment of a training run. */
#pragma once

#include <glib.h>

/* Has a loss, an AP or both; what it lacks is NAN. Checkpoints store these as they lie in memory. */
typedef struct
{
  gint64 step;
  double seconds; /* since the run began, its earlier sittings included */
  double epochs;
  double rate;
  double loss; /* the mean since the last point that has one */
  double ap;   /* mask AP on the validation photos, from 0 to 1; at step 0, of the model that the run starts from */
} RindCurvePoint;

typedef void (*RindCurveFunc) (const RindCurvePoint *point, gpointer user_data);
