/* Lists a folder's photos in the background, and hands them to the main thread in portions too small to stall it. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  /* Comes before the sub-folder's photos. IS_RECENT says that it may have changed since it was read. */
  void (*found_folder) (const char *subfolder, gboolean is_recent, gpointer user_data);
  void (*found_photos) (const char *const *names, guint n_names, gpointer user_data); /* in natural order */
  void (*finished) (const GError *error, gpointer user_data);                         /* ERROR may be NULL */
} RindScanListener;

/* Nothing is called once CANCELLABLE is cancelled. */
void rind_folder_scan (const char *path, GCancellable *cancellable, const RindScanListener *listener,
                       gpointer user_data);
