/* The sample photos that Rind opens when it is given nothing. */
#pragma once

#include <gio/gio.h>

/* Copies the sample to the user's data folder, and returns that copy's path. Files already there are left alone. */
char *rind_sample_prepare (GError **error);
