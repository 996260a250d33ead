/* The disk's side of a document: its LabelMe file and its journal. These block; one thread at a time may use a store.
 */
#pragma once

#include "app/document/rind-history.h"
#include "app/document/rind-label-source.h"

typedef struct _RindStore RindStore;

/* What came of comparing with the LabelMe file, or of writing it. */
typedef struct
{
  enum
  {
    RIND_SYNC_DONE,
    RIND_SYNC_FAILED,     /* it could not be written */
    RIND_SYNC_CHANGED,    /* elsewhere, and was left alone */
    RIND_SYNC_UNREADABLE, /* likewise */
  } outcome;
  GError *error;          /* why it failed or is unreadable */
  RindAnnotation *theirs; /* what a changed file holds */
  gboolean is_kept;       /* the work is in the file or in the journal */
  const char *copy_path;  /* a LabelMe file with the work that was not written, lent by the store, or NULL */
} RindSync;

void rind_sync_clear (RindSync *sync);

/* Fails only if the photo cannot be read. */
RindStore *rind_store_new (const RindLabelSource *source, const char *photo_path, GError **error);
void rind_store_free (RindStore *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindStore, rind_store_free)

const char *rind_store_get_path (const RindStore *self); /* of the LabelMe file; any thread may ask */

/* The history that the journal and the file give. IS_UNSAVED says that it has work which the file lacks. */
RindHistory *rind_store_load (RindStore *self, gboolean *is_unsaved, RindSync *sync);

/* Whether the file is still the one that the store knows. */
RindSync rind_store_look (RindStore *self);

/* Writes the journal, and then the present state to the file, unless that is no longer the one that the store knows. */
RindSync rind_store_save (RindStore *self, const RindHistory *history);

/* Knows from now on the file that was last found changed, so that it may be replaced. */
void rind_store_acknowledge (RindStore *self);

/* Writes only the journal, for a history whose present state is the known file's. */
RindSync rind_store_settle (RindStore *self, const RindHistory *history);

/* Renames an unreadable file, to make room, and saves. */
RindSync rind_store_save_over (RindStore *self, const RindHistory *history);
