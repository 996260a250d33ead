/* Rind's own fields, under the "rind" key of a file and of its shapes. docs/annotations.md describes them. */
#pragma once

#include "io/annotations/rind-annotation.h"
#include "io/labelme/rind-labelme-members.h"

/* Both take what they understand out of MEMBERS, and refuse a damaged or newer "rind". Messages do not name the file.
 */
gboolean rind_labelme_take_own_of_shape (RindShape *shape, RindJson *members, GError **error);
gboolean rind_labelme_take_own_of_file (RindAnnotation *annotation, RindJson *members, GError **error);

/* OWN is the value of a "rind" key, or NULL. */
gboolean rind_labelme_check_version (const RindJson *own, GError **error);

void rind_labelme_write_own_of_shape (RindJsonWriter *writer, const RindShape *shape);
void rind_labelme_write_own_of_file (RindJsonWriter *writer, const RindAnnotation *annotation);
