/* Which photos a run of the segment job covers, and where their labels go. */
#pragma once

#include "app/segment/rind-segment.h"
#include "io/rind-files.h"

typedef struct
{
  char *photo_path, *label_path;
  RindFileStamp stamp; /* of the label file when it was read */
} RindSegmentTask;

/* The RindSegmentTask of each photo in this shard. An input that cannot be planned is a failure in REPORT. */
GArray *rind_segment_plan (const char *const *inputs, const RindSegmentOptions *options, RindReport *report);
