/* Memory for the back ends that compute on the processor. */
#pragma once

#include "engine/backends/rind-backend.h"

gpointer rind_host_allocate (RindContext *context, gsize size, GError **error);
void rind_host_free (RindContext *context, gpointer memory);
gboolean rind_host_copy (RindContext *context, gpointer to, gconstpointer from, gsize size, GError **error);
