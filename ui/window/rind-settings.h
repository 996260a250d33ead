/* The user's preferences and recent folders. */
#pragma once

#include <gio/gio.h>

GSettings *rind_settings_get (void);
void rind_settings_reset (void);

GStrv rind_settings_dup_recent (void); /* paths, the latest first */
void rind_settings_add_recent (const char *path);
