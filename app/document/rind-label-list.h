/* A folder's labels, each with a colour index that stays the same. Main thread only.
 *
 * The signal "changed" has no arguments. */
#pragma once

#include "io/annotations/rind-proposals.h"

#include <gio/gio.h>

#define RIND_TYPE_LABEL_LIST (rind_label_list_get_type ())
G_DECLARE_FINAL_TYPE (RindLabelList, rind_label_list, RIND, LABEL_LIST, GObject)

RindLabelList *rind_label_list_new (void);

/* The labels that people declared or used, interned, in the order of their number keys. Ends in NULL. */
const char *const *rind_label_list_get_names (RindLabelList *self);
void rind_label_list_add (RindLabelList *self, const char *label);
void rind_label_list_remove (RindLabelList *self, const char *label);
void rind_label_list_declare (RindLabelList *self, const char *const *labels); /* these come first, in this order */

/* Counts from 0 in the order in which labels were first seen. Any label has one, also a model's that is not listed. */
guint rind_label_list_get_colour (RindLabelList *self, const char *label);

/* Adds the labels that a person chose for ANNOTATION: a model's count only once the photo is checked. */
void rind_label_list_learn (RindLabelList *self, const RindAnnotation *annotation);
gboolean rind_label_list_contains (RindLabelList *self, const char *label);

/* TO takes the place and colour of FROM, unless it has its own, and stands for FROM in proposals from now on. */
void rind_label_list_rename (RindLabelList *self, const char *from, const char *to);
RindProposals *rind_label_list_translate (RindLabelList *self, const RindProposals *proposals);

void rind_label_list_load (RindLabelList *self, GKeyFile *file);
void rind_label_list_save (RindLabelList *self, GKeyFile *file);
