/* As much of a photo as a view shows, with as much detail as it has room for. For any thread. */
#pragma once

#include <cairo.h>
#include <gio/gio.h>

#include "app/drawing/rind-viewport.h"
#include "io/annotations/rind-annotation.h"

typedef struct _RindExcerpt RindExcerpt;

RindExcerpt *rind_excerpt_load (const RindAnnotation *photo, const RindViewport *view, GCancellable *cancellable,
                                GError **error);
void rind_excerpt_free (RindExcerpt *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindExcerpt, rind_excerpt_free)

void rind_excerpt_paint (const RindExcerpt *self, cairo_t *cr, const RindViewport *view);
