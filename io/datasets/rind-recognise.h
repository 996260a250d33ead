/* What recognising a source finds out besides its format. */
#pragma once

#include <glib.h>

/* The COCO files that make up the dataset in FOLDER, shortest name first. */
GPtrArray *rind_recognise_coco_files (const char *folder);
