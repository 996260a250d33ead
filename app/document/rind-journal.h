/* A photo's history in the user's state folder. These block; one thread at a time may use a journal.
 *
 * A journal is written as "unsaved" before the LabelMe file is, and becomes "history" by a rename once that file holds
 * its present state. Each window has unsaved journals of its own, and those are never pruned. */
#pragma once

#include "app/document/rind-history.h"

#include <gio/gio.h>

#define RIND_JOURNALS_MAX_BYTES (512 << 20)

typedef struct _RindJournal RindJournal;

/* How a journal names the content of a LabelMe file. 0 stands for no file. */
guint64 rind_journal_digest (GBytes *content);

RindJournal *rind_journal_new (const RindAnnotation *photo, const char *label_folder); /* which may be NULL */
void rind_journal_free (RindJournal *self);

/* Takes over unsaved work if there is any that no other running Rind has, and otherwise reads the history. NULL if
 * there is neither, or if it is damaged or from a newer Rind. DIGEST gets that of the LabelMe file which the history
 * knew. */
RindHistory *rind_journal_read (RindJournal *self, guint64 *digest, gboolean *is_unsaved);

/* DIGEST is of the LabelMe file as it is, and NEXT_DIGEST of what is about to be written. */
gboolean rind_journal_write_unsaved (RindJournal *self, const RindHistory *history, guint64 digest, guint64 next_digest,
                                     GError **error);
void rind_journal_mark_saved (RindJournal *self);

/* Keeps TEXT, a LabelMe file that cannot be written where it belongs, until the journal is marked as saved. Returns
 * where, lent, or NULL. */
const char *rind_journal_keep_copy (RindJournal *self, GBytes *text);

/* The paths of the photos that have unsaved work, in any folder. */
GPtrArray *rind_journal_list_unsaved (void);
