/* A row of a boxed list in which a folder's path is typed, or chosen with a button. */
#pragma once

#include <adwaita.h>

/* Its "title" names it. The signal "chosen" comes when the user has picked a folder, or typed one and moved on. */
#define RIND_TYPE_FOLDER_FIELD (rind_folder_field_get_type ())
G_DECLARE_FINAL_TYPE (RindFolderField, rind_folder_field, RIND, FOLDER_FIELD, AdwEntryRow)

const char *rind_folder_field_get_path (RindFolderField *self);            /* NULL while it is empty */
void rind_folder_field_set_path (RindFolderField *self, const char *path); /* may be NULL; emits no "chosen" */
