/* The open photo and its neighbours, decoded ahead in the background. For the main thread. */
#pragma once

#include "app/folder/rind-pyramid.h"

#define RIND_TYPE_PHOTO_CACHE (rind_photo_cache_get_type ())
G_DECLARE_FINAL_TYPE (RindPhotoCache, rind_photo_cache, RIND, PHOTO_CACHE, GObject)

RindPhotoCache *rind_photo_cache_new (void);

/* The canvas's size in device pixels, which decides how large photos are first decoded. */
void rind_photo_cache_set_view_size (RindPhotoCache *self, int width, int height);

/* Makes PATH the open photo, and trims the one before. A photo that was decoded ahead, and has not changed on disk
 * since, arrives on the main loop's next turn. An earlier load that is still waiting ends as cancelled. */
void rind_photo_cache_load_async (RindPhotoCache *self, const char *path, GCancellable *cancellable,
                                  GAsyncReadyCallback callback, gpointer user_data);
RindPyramid *rind_photo_cache_load_finish (RindPhotoCache *self, GAsyncResult *result, GError **error);

/* Call after each load with the few photos that may be opened next, likeliest first and ending in NULL. They are
 * decoded once the open photo is, and all others are forgotten. */
void rind_photo_cache_look_ahead (RindPhotoCache *self, const char *const *paths);
