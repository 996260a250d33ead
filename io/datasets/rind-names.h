/* The names and paths of a dataset's files, with / between their parts. */
#pragma once

#include "io/annotations/rind-annotation.h"

/* These lend a part of their first argument. */
const char *rind_name_get_base (const char *name);
const char *rind_name_get_extension (const char *name);                 /* with its dot, or "" */
const char *rind_name_get_below (const char *path, const char *folder); /* NULL if PATH is not in FOLDER */

gboolean rind_name_has_extension (const char *name, const char *extension); /* in any case */
char *rind_name_with_extension (const char *name, const char *extension);

/* NAME as a relative path in UTF-8 that stays inside its folder and has no hidden part. */
char *rind_name_confine (const char *name);

/* ANNOTATION is not yet shared. NAME may be a part of the old one. */
void rind_annotation_rename (RindAnnotation *annotation, const char *name);

/* The role that a word of NAME stands for, as in “valid” or “instances_train2017.json”. Automatic unless just one does.
 */
RindRole rind_name_find_role (const char *name);

/* The role that NAME as a whole stands for, as a folder's name. */
RindRole rind_name_to_role (const char *name);
RindRole rind_name_find_folder_role (const char *path); /* that of the first such folder in PATH */
const char *rind_name_of_role (RindRole role);          /* train, val or test */

/* The paths of what FOLDER holds under a wanted name with no leading dot, in natural order. Empty if it cannot be read.
 */
GPtrArray *rind_name_list (const char *folder, gboolean (*is_wanted) (const char *name));
