/* A YOLO dataset's data.yaml. */
#pragma once

#include "io/annotations/rind-annotation.h"

#define RIND_YOLO_MAX_CONFIG_SIZE (4 << 20)
#define RIND_YOLO_MAX_CONFIG_DEPTH 100

typedef struct
{
  char *root;                           /* its "path", or NULL */
  GPtrArray *parts[RIND_ROLE_TEST + 1]; /* by role, from training on: folders, and text files that list photos */
  GPtrArray *labels;                    /* interned, by class; empty if it says nothing of classes */
} RindYoloConfig;

RindYoloConfig *rind_yolo_config_new (void);
void rind_yolo_config_free (RindYoloConfig *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindYoloConfig, rind_yolo_config_free)

/* The error does not name the file. */
RindYoloConfig *rind_yolo_config_parse (GBytes *text, GError **error);

/* Has no "path", so that the dataset can be moved. Only the first entry of each part is printed. */
GString *rind_yolo_config_print (const RindYoloConfig *self);
