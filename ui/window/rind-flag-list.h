/* Check boxes for the flags of a photo or a shape, and an entry that adds one.
 *
 * Signal: "set" (const char *name, gboolean value), when the user ticks, clears or adds a flag. */
#pragma once

#include <gtk/gtk.h>

#define RIND_TYPE_FLAG_LIST (rind_flag_list_get_type ())
G_DECLARE_FINAL_TYPE (RindFlagList, rind_flag_list, RIND, FLAG_LIST, GtkBox)

/* Shows FLAGS, which may be NULL, and unticked the others of OFFERED and of those that the user has added. */
void rind_flag_list_show (RindFlagList *self, GHashTable *flags, const char *const *offered);
