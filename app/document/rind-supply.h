/* Keeps a shelf's wanted documents supplied with the model's proposals, at the threshold. Main thread only.
 *
 * Signals:
 *   "state-changed" ()            rind_supply_is_proposing may give another answer
 *   "message" (const char *text)  why the first wanted photo got no proposals */
#pragma once

#include "app/document/rind-label-list.h"
#include "app/document/rind-shelf.h"
#include "app/folder/rind-folder.h"
#include "app/proposer/rind-proposer.h"

#define RIND_TYPE_SUPPLY (rind_supply_get_type ())
G_DECLARE_FINAL_TYPE (RindSupply, rind_supply, RIND, SUPPLY, GObject)

RindSupply *rind_supply_new (RindShelf *shelf, RindProposer *proposer, RindLabelList *labels, RindFolder *folder);

/* Call when other photos are wanted, or one of them has loaded. */
void rind_supply_update (RindSupply *self);

double rind_supply_get_threshold (RindSupply *self);
void rind_supply_set_threshold (RindSupply *self, double min_score);
gboolean rind_supply_get_shows_proposals (RindSupply *self);
void rind_supply_set_shows_proposals (RindSupply *self, gboolean shows_proposals);

/* These are about the first wanted photo. */
gboolean rind_supply_is_proposing (RindSupply *self);
void rind_supply_renew (RindSupply *self);

/* Withdraws the proposals on offer and gets them again, as after a change of labels. */
void rind_supply_restock (RindSupply *self);
