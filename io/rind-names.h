/* The names and paths of files, with / between their parts. */
#pragma once

#include <glib.h>

/* These lend a part of their first argument. */
const char *rind_name_get_base (const char *name);
const char *rind_name_get_extension (const char *name);                 /* with its dot, or "" */
const char *rind_name_get_below (const char *path, const char *folder); /* NULL if PATH is not in FOLDER */

gboolean rind_name_has_extension (const char *name, const char *extension); /* in any case */
gboolean rind_name_is_jpeg (const char *name);                              /* by one of the two usual extensions */
char *rind_name_with_extension (const char *name, const char *extension);

/* NAME as a relative path in UTF-8 that stays inside its folder and has no hidden part. */
char *rind_name_confine (const char *name);

/* Natural order of paths: 2 before 10, case only breaking ties, and a folder's files before its sub-folders. */
int rind_name_compare (const char *a, const char *b);
void rind_names_sort (GPtrArray *names, guint first); /* those from FIRST on, in that order */

/* The paths of what FOLDER holds under a wanted name with no leading dot, in natural order. Empty if it cannot be read.
 */
GPtrArray *rind_name_list (const char *folder, gboolean (*is_wanted) (const char *name));
