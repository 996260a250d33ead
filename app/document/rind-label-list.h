/* A folder's labels, each with a colour index that stays the same. Main thread only.
 *
 * The signal "changed" has no arguments. */
#pragma once

#include "io/annotations/rind-annotation.h"

#include <gio/gio.h>

#define RIND_TYPE_LABEL_LIST (rind_label_list_get_type ())
G_DECLARE_FINAL_TYPE (RindLabelList, rind_label_list, RIND, LABEL_LIST, GObject)

RindLabelList *rind_label_list_new (void);

/* The labels that people declared or used, interned, in the order of their number keys. Ends in NULL. */
const char *const *rind_label_list_get_names (RindLabelList *self);
void rind_label_list_add (RindLabelList *self, const char *label);
void rind_label_list_remove (RindLabelList *self, const char *label);

/* Counts from 0 in the order in which labels were first seen. Any label has one, also a model's that is not listed. */
guint rind_label_list_get_colour (RindLabelList *self, const char *label);
