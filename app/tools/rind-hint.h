/* One line that tells the user what the pointer can do now. */
#pragma once

#include "app/tools/rind-editor.h"

const char *rind_editor_get_hint (RindEditor *editor); /* translated */
