/* The entries of a LabelMe file's "shapes". */
#pragma once

#include "io/annotations/rind-annotation.h"
#include "io/labelme/rind-labelme-members.h"

/* Appends the reader's next value, a list of shapes, to SHAPES. Masks have no pixels until they are placed. */
void rind_labelme_read_shapes (RindJsonReader *reader, GPtrArray *shapes);

/* Decodes the masks of an annotation that has just been read, once its size is known. Messages call the file NAME. */
gboolean rind_labelme_place_masks (RindAnnotation *annotation, const char *name, GError **error);

void rind_labelme_write_shapes (RindJsonWriter *writer, const RindAnnotation *annotation);
