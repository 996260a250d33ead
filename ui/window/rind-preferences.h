/* The preferences window. */
#pragma once

#include <adwaita.h>

void rind_preferences_present (GtkWindow *parent);
