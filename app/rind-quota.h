/* Keeps a folder of Rind's own disposable files within a size. Any thread may call this. */
#pragma once

#include <glib.h>

/* Declare it static, with MAX_BYTES set. */
typedef struct
{
  gint64 max_bytes;
  gint64 bytes_left; /* until the folder is measured again */
  GMutex mutex;
} RindQuota;

/* Call after writing N_BYTES to a file in FOLDER. Now and then it removes the files that were written longest ago. */
void rind_quota_spend (RindQuota *self, const char *folder, gsize n_bytes);
