/* A made-up photo with a row of fruit, and what models and people do to it. */
#pragma once

#include "app/review/rind-review.h"

#define RIND_TEST_N_FRUIT 6

/* Fruit I scores 0.9 - 0.1 * I. Each MODEL outlines the same fruit a little differently. */
RindProposals *rind_test_predict (const char *model);

/* The photo with MODEL's proposals from MIN_SCORE up. */
RindAnnotation *rind_test_propose (const char *model, double min_score);

/* Changes an annotation that is not shared, and derives its origins again. FRUIT counts along the row. */
void rind_test_nudge (RindAnnotation *annotation, int fruit);
void rind_test_delete (RindAnnotation *annotation, int fruit);
RindShape *rind_test_draw (RindAnnotation *annotation, int fruit); /* gives the new shape, still to be changed */

/* Replaces *ANNOTATION by NEXT. */
void rind_test_step (RindAnnotation **annotation, RindAnnotation *next);

/* A word for each fruit, and one for the place past them: its shapes' origins as D, P, A or E, or "-" for none. */
char *rind_test_describe (const RindAnnotation *annotation);

#define rind_assert_origins(annotation, expected)                                                                      \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *described = rind_test_describe (annotation);                                                      \
    g_assert_cmpstr (described, ==, expected);                                                                         \
  }                                                                                                                    \
  G_STMT_END

/* Through the text of a LabelMe file. */
RindAnnotation *rind_test_reload (const RindAnnotation *annotation);
gboolean rind_test_save_alike (const RindAnnotation *a, const RindAnnotation *b);
