/* The roles that the names of a dataset's files and folders stand for. */
#pragma once

#include "io/annotations/rind-annotation.h"

/* The role that a word of NAME stands for, as in “valid” or “instances_train2017.json”. Automatic unless just one does.
 */
RindRole rind_name_find_role (const char *name);

/* The role that NAME as a whole stands for, as a folder's name. */
RindRole rind_name_to_role (const char *name);
RindRole rind_name_find_folder_role (const char *path); /* that of the first such folder in PATH */
const char *rind_name_of_role (RindRole role);          /* train, val or test */
