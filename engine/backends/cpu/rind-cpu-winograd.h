/* Convolutions of nine taps with a third to a quarter of the multiplications. */
#pragma once

#include "engine/backends/cpu/rind-cpu.h"

typedef struct _RindWinograd RindWinograd;

gboolean rind_winograd_suits (const RindTensor *conv);
RindWinograd *rind_winograd_new (RindContext *context, const RindTensor *conv, GError **error);
gboolean rind_winograd_run (const RindWinograd *self, RindContext *context, const RindCall *call,
                            GError **error); /* takes slices */
void rind_winograd_free (RindWinograd *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindWinograd, rind_winograd_free)
