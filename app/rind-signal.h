/* Declares the simple signals that Rind's objects have. */
#pragma once

#include <glib-object.h>

/* A signal of CLASS with one ARGUMENT of that type, or with none for G_TYPE_NONE. */
static inline guint
rind_signal_new (gpointer class, const char *name, GType argument)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                       argument != G_TYPE_NONE, argument);
}
