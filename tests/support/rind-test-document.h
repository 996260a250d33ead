/* Documents in memory, and the simplest edit of one. */
#pragma once

#include "app/document/rind-document.h"

RindDocument *rind_test_document_new (const RindAnnotation *annotation);

/* Replaces the shape with SHAPE's id, or else appends SHAPE, as one step. */
void rind_test_put_shape (RindDocument *document, const RindShape *shape, const char *action);
