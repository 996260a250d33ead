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

GPtrArray *rind_evaluation_dup_tables (const RindEvaluation *self); /* RindTable */

/* The sentences that every report carries: what was scored, and how much of the truth a model drew. */
char *rind_evaluation_dup_preamble (const RindEvaluation *self);

/* The preamble and the tables, lined up for a fixed-width font. */
char *rind_evaluation_dup_text (const RindEvaluation *self);
