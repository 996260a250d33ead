/* An evaluation as a few tables of text, for a terminal or a page. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

/* Translated plain text. The first row and the first column are headings. */
typedef struct
{
  char *title;
  int n_columns;
  GPtrArray *cells; /* strings, row by row */
} RindTable;

RindTable *rind_table_new (const char *title, int n_columns);
void rind_table_free (RindTable *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RindTable, rind_table_free)

void rind_table_append_text (const RindTable *table, GString *text); /* after an empty line, and lined up */

GPtrArray *rind_evaluation_dup_tables (const RindEvaluation *self); /* RindTable */

/* The sentences that every report carries: what was scored, and how much of the truth a model drew. */
char *rind_evaluation_dup_preamble (const RindEvaluation *self);

/* The preamble and the tables, lined up for a fixed-width font. */
char *rind_evaluation_dup_text (const RindEvaluation *self);
