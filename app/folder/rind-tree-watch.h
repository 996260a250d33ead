/* Tells of changes to the files in a folder and in chosen sub-folders. For the main thread. */
#pragma once

#include <gio/gio.h>

typedef enum
{
  RIND_CHANGE_WRITTEN, /* a file was made, replaced or written to, and is closed */
  RIND_CHANGE_REMOVED,
  RIND_CHANGE_FOLDER, /* a folder came or went; what is in a new one is not reported */
} RindChange;

/* NAME is a path below the root, and never a hidden one. A folder's is "" or like "a/b/". */
typedef void (*RindChangeFunc) (RindChange change, const char *name, gpointer user_data);

typedef struct _RindTreeWatch RindTreeWatch;

RindTreeWatch *rind_tree_watch_new (const char *root, RindChangeFunc func, gpointer user_data);
void rind_tree_watch_free (RindTreeWatch *self);

/* Returns whether SUBFOLDER is watched from now on, and was not before. */
gboolean rind_tree_watch_add (RindTreeWatch *self, const char *subfolder);
