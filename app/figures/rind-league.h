/* The papers' table: a row for each contender, and the best of each column in bold. */
#pragma once

#include "app/evaluate/rind-evaluation.h"
#include "app/figures/rind-sheet.h"

typedef struct
{
  char *text;
  gboolean is_best;
} RindLeagueCell;

/* The first row and the first column are headings. */
typedef struct
{
  int n_rows;
  GArray *cells; /* RindLeagueCell, column by column */
  GStrv notes;   /* lines on what was scored, and how much of the truth a model drew */
} RindLeague;

/* It has the columns that some contender has a figure for. With several contenders, it also counts the fruit that got
 * better and worse than under the first. */
RindLeague *rind_league_new (const RindEvaluation *evaluation);
void rind_league_free (RindLeague *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindLeague, rind_league_free)

RindSheet rind_evaluation_dup_league (const RindEvaluation *self); /* drawn with a journal's three rules */
