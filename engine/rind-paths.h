/* Where Rind's own files are, in a build folder or under any installed prefix. */
#pragma once

#include <glib.h>

/* Each returns an absolute path, which the caller frees. */
char *rind_dup_module_dir (void);
char *rind_dup_locale_dir (void);
char *rind_dup_data_path (const char *name); /* NAME as under data/, such as "models" */
