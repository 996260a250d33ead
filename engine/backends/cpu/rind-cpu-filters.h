/* Filters in the layouts that oneDNN's primitives want. */
#pragma once

#include "engine/backends/cpu/rind-cpu.h"

/* Between a plain layout and a primitive's own. */
typedef struct
{
  dnnl_primitive_t primitive;
  dnnl_memory_t plain, packed;
  gboolean unpacks; /* set before initialising */
} RindReorder;

gboolean rind_reorder_init (RindReorder *self, RindContext *context, const RindLayout *plain, const RindLayout *packed,
                            GError **error);
gboolean rind_reorder_run (const RindReorder *self, RindContext *context, void *plain,
                           GError **error); /* once PACKED has data */
void rind_reorder_clear (RindReorder *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RindReorder, rind_reorder_clear)

/* A constant filter, packed once and shared by all plans. */
gpointer rind_cpu_ensure_filter (RindContext *context, const RindTensor *tensor, const RindLayout *plain,
                                 const RindLayout *packed, GError **error);
void rind_cpu_free_filter (gpointer data);
