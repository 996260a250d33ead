/* Every figure of a group by name, so that tables, files and plots all list the same ones. */
#pragma once

#include "app/evaluate/rind-evaluation.h"

typedef enum
{
  RIND_UNIT_PERCENT,
  RIND_UNIT_COUNT,
  RIND_UNIT_NUMBER, /* pixels, or fruit a photo */
} RindUnit;

typedef struct
{
  RindName name;
  RindUnit unit;
  gsize offset; /* in RindFigures */
} RindColumn;

/* The figures that one name of --metrics gives. */
typedef struct
{
  RindName name;
  RindMeasures measure;
  const RindColumn *columns; /* the last has no key */
  gsize offset;              /* added to the columns' own */
} RindSection;

/* The last has no key. Failures and corrections are not among them. */
extern const RindSection rind_sections[];

/* In the column's unit, or NAN. */
double rind_section_get_value (const RindSection *section, const RindColumn *column, const RindFigures *figures);

extern const RindName rind_correction_names[RIND_N_CORRECTIONS];

/* In percent of the proposals or, for those added, of the true fruit. NAN where there are none. */
double rind_corrections_get_rate (const RindCorrections *corrections, RindCorrection kind);
