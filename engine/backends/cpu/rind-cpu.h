/* What the parts of the CPU back end share. */
#pragma once

#include "engine/backends/cpu/rind-onednn.h"
#include "engine/backends/rind-backend.h"

/* A function with this is compiled for each width of vector, and the loader picks the widest that the processor has. */
#if defined(__x86_64__) && !defined(__clang__)
#define RIND_VECTORISED __attribute__ ((target_clones ("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define RIND_VECTORISED
#endif

struct _RindContext
{
  dnnl_engine_t engine;
  dnnl_stream_t stream;
  GPtrArray *filters; /* reordered once, and shared by all plans */
  gpointer scratch;   /* for one step at a time */
  gsize scratch_size;
};

gboolean rind_cpu_reserve_scratch (RindContext *context, gsize size, GError **error);

gboolean rind_cpu_prepare_conv (RindContext *context, RindStep *step, GError **error);
gboolean rind_cpu_run_conv (RindContext *context, const RindStep *step, GError **error);
void rind_cpu_release_conv (gpointer kernel);
void rind_cpu_free_filter (gpointer filter);

gboolean rind_cpu_run_rows (RindContext *context, const RindStep *step, GError **error);
