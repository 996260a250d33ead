/* Small pictures of photos, made in the background and kept in the user's cache folder. For the main thread. */
#pragma once

#include "io/photos/rind-photo.h"

#define RIND_THUMBNAIL_SIDE 128 /* the long side */

#define RIND_TYPE_THUMBNAILS (rind_thumbnails_get_type ())
G_DECLARE_FINAL_TYPE (RindThumbnails, rind_thumbnails, RIND, THUMBNAILS, GObject)

RindThumbnails *rind_thumbnails_new (void);

/* Ask when a row comes into view and cancel when it leaves: requests are served in turn, and a cancelled one costs
 * nothing. The image is GDK_MEMORY_R8G8B8, in rows of 3 * width bytes. */
void rind_thumbnails_load_async (RindThumbnails *self, const char *path, GCancellable *cancellable,
                                 GAsyncReadyCallback callback, gpointer user_data);
RindImage *rind_thumbnails_load_finish (RindThumbnails *self, GAsyncResult *result, GError **error);
