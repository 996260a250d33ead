/* Keeps a document and its LabelMe file in step, and its history in a journal. Main thread only; the files are read and
 * written on another.
 *
 * The signal "state-changed", without arguments, says that the state or its message is another. */
#pragma once

#include "app/document/rind-document.h"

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

RindDocument *rind_saver_get_document (RindSaver *self);
RindSaveState rind_saver_get_state (RindSaver *self);

/* What happened and where the work is, naming the file; NULL unless the state is one of the last three. */
const char *rind_saver_get_message (RindSaver *self);
void rind_saver_resolve (RindSaver *self, RindRemedy remedy);

/* Starts to save now, without waiting for more edits. */
void rind_saver_save (RindSaver *self);
