/* Commands on a document's selected shapes. Each edit is one undo step. */
#pragma once

#include "app/tools/rind-revision.h"

/* A command that finds nothing to do fails, and its error tells the user why. */
typedef gboolean (*RindSelectionCommand) (RindDocument *document, GError **error);

gboolean rind_selection_duplicate (RindDocument *document, GError **error);
gboolean rind_selection_smooth (RindDocument *document, GError **error);
gboolean rind_selection_simplify (RindDocument *document, GError **error); /* further each time */
gboolean rind_selection_resample (RindDocument *document, GError **error); /* to RIND_N_VERTICES */

/* Makes one fruit of the shapes: one polygon where they touch, or else a group. */
gboolean rind_selection_merge (RindDocument *document, GError **error);

/* The shape selected first loses what the others cover; if it is alone, what any neighbour covers. */
gboolean rind_selection_subtract (RindDocument *document, GError **error);

/* The pieces of a group all take the label of the one selected first. */
gboolean rind_selection_group (RindDocument *document, GError **error);
gboolean rind_selection_ungroup (RindDocument *document, GError **error);

/* Puts the selected shapes into REVISION, moved by OFFSET or as far as the photo's edges allow. */
void rind_selection_move (RindRevision *revision, RindPoint offset);
void rind_selection_nudge (RindDocument *document, RindPoint offset);

/* The selected shapes alone, and their photo's size. */
RindAnnotation *rind_selection_copy (RindDocument *document);

/* Adds what was copied at the same place in this photo; a little aside, if the originals are there. */
void rind_selection_paste (RindDocument *document, const RindAnnotation *copied);

void rind_selection_take_all (RindDocument *document);
void rind_selection_step (RindDocument *document, int step); /* to the next shape or, by -1, the previous; wraps */
RindBox rind_selection_bounds (RindDocument *document);      /* RIND_NO_BOX if it is empty */
