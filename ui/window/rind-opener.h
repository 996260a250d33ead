/* Opens one workspace after another, and holds what they share. It needs no GTK, so the first photo is decoded while
 * GTK starts.
 *
 * The signal "changed", without arguments, says that it is no longer as busy, or has a workspace or a message. */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/folder/rind-photo-cache.h"
#include "ui/window/rind-launch.h"

#define RIND_TYPE_OPENER (rind_opener_get_type ())
G_DECLARE_FINAL_TYPE (RindOpener, rind_opener, RIND, OPENER, GObject)

/* Begins to open what LAUNCH names, which must outlive it. */
RindOpener *rind_opener_new (const RindLaunch *launch);

const RindLaunch *rind_opener_get_launch (RindOpener *self);
RindProposer *rind_opener_get_proposer (RindOpener *self);
RindPhotoCache *rind_opener_get_photos (RindOpener *self);

void rind_opener_open (RindOpener *self, const char *path); /* NULL for the sample */
void rind_opener_cancel (RindOpener *self);
gboolean rind_opener_is_busy (RindOpener *self);

RindWorkspace *rind_opener_get_workspace (RindOpener *self); /* the latest that opened, or NULL */
const char *rind_opener_get_source (RindOpener *self);       /* the folder or dataset that it shows */

/* Why opening failed, or what the workspace has to say. NULL if there is nothing new. */
char *rind_opener_steal_message (RindOpener *self);
