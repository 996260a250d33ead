/* The fields of a COCO file, in whatever types its writer gave them. */
#pragma once

#include "io/datasets/rind-dataset.h"
#include "io/json/rind-json-reader.h"

/* Replaces ID with the next value as text, in which 1, 1.0 and "1" are the same. */
void rind_coco_read_id (RindJsonReader *json, GString *id);

/* Whole numbers by value, and after them all other ids as text. */
int rind_coco_compare_ids (const char *a, const char *b);

/* A number, or a string or boolean that stands for one. Anything else is NAN. */
double rind_coco_read_number (RindJsonReader *json);

/* Fills VALUES from a list of N_VALUES numbers, or else with NAN. */
void rind_coco_read_tuple (RindJsonReader *json, double *values, guint n_values);

/* What Rind has stored on an image or an annotation. Fails if a newer Rind wrote it. */
RindJson *rind_coco_read_own_data (RindJsonReader *json);

/* Skips the value of KEY, and unless it is null counts that in DATASET. */
void rind_coco_skip (RindJsonReader *json, const char *key, RindDataset *dataset);

gboolean rind_coco_is_photo_size (double width, double height);
