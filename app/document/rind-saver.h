/* Keeps a document and its LabelMe file in step, and its history in a journal. Main thread only; the files are read and
 * written on another.
 *
 * Signals:
 *   "state-changed" ()  the state or its message is another
 *   "followed" ()       the document had nothing to save, and took over a change on disk as a step */
#pragma once

#include "app/document/rind-document.h"
#include "app/document/rind-store.h"

typedef enum
{
  RIND_SAVE_STATE_SAVED,      /* the file holds every edit, if there was any */
  RIND_SAVE_STATE_SAVING,     /* it will within a second */
  RIND_SAVE_STATE_FAILED,     /* it cannot be written. Tried again by itself; offer RETRY */
  RIND_SAVE_STATE_CONFLICT,   /* it was changed elsewhere too. Offer KEEP_MINE, TAKE_THEIRS and KEEP_BOTH */
  RIND_SAVE_STATE_UNREADABLE, /* it is there but cannot be read. Offer RETRY and KEEP_MINE */
} RindSaveState;

typedef enum
{
  RIND_REMEDY_RETRY,
  RIND_REMEDY_KEEP_MINE,   /* theirs is one undo away; an unreadable file is kept under another name */
  RIND_REMEDY_TAKE_THEIRS, /* mine is one undo away */
  RIND_REMEDY_KEEP_BOTH,
} RindRemedy;

#define RIND_TYPE_SAVER (rind_saver_get_type ())
G_DECLARE_FINAL_TYPE (RindSaver, rind_saver, RIND, SAVER, GObject)

/* Reads the photo's labels and history. This blocks, and any thread may call it. It fails only if the photo cannot be
 * read. The main thread then calls rind_saver_save, for work that was recovered. */
RindSaver *rind_saver_load (const RindLabelSource *source, const char *photo_path, GError **error);

RindDocument *rind_saver_get_document (RindSaver *self);
RindSaveState rind_saver_get_state (RindSaver *self);

/* What happened and where the work is, naming the file; NULL unless the state is one of the last three. */
const char *rind_saver_get_message (RindSaver *self);
void rind_saver_resolve (RindSaver *self, RindRemedy remedy);

/* Starts to save now, without waiting for more edits. */
void rind_saver_save (RindSaver *self);

/* Starts to look whether the file has changed. */
void rind_saver_look (RindSaver *self);

gboolean rind_saver_has_unsaved_work (RindSaver *self);

/* Saves and waits. Fails if the work is then neither in the file nor in the journal. */
gboolean rind_saver_flush (RindSaver *self, GError **error);
