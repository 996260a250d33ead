/* Which of an evaluation's cases to show. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

typedef enum
{
  RIND_CASES_FAILED,
  RIND_CASES_OF_KIND,                                           /* plus a RindFailureKind */
  RIND_CASES_WORSE = RIND_CASES_OF_KIND + RIND_N_FAILURE_KINDS, /* than with the rival */
  RIND_CASES_BETTER,
} RindCases;

/* All zero is every failure of the first contender. */
typedef struct
{
  int contender, group;
  RindCases cases;
} RindCaseFilter;

/* FILTER, with each part that EVALUATION has no such thing for set to zero. */
RindCaseFilter rind_case_filter_fit (RindCaseFilter filter, const RindEvaluation *evaluation);

int rind_case_filter_get_rival (RindCaseFilter filter); /* the first contender, or for that one the second */

GArray *rind_case_filter_list_failures (RindCaseFilter filter, const RindEvaluation *evaluation); /* RindCase */
GArray *rind_case_filter_list_changes (RindCaseFilter filter, const RindEvaluation *evaluation);  /* RindChange */
