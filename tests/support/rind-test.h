/* What the C tests share. */
#pragma once

#include "engine/geometry/rind-ring.h"

/* g_test_init, with a fresh home, cache and state folder for each test. */
void rind_test_init (int *argc, char ***argv);

/* NAME under ../shared, or under $RIND_SHARED. If that folder is absent, skips the test and returns NULL. */
char *rind_test_dup_shared_path (const char *name);

/* NAME in a folder that is removed after the test. The folders above NAME are made. */
char *rind_test_dup_scratch_path (const char *name);

/* Writes TEXT to the scratch file NAME, and returns its path. */
char *rind_test_write (const char *name, const char *text);

/* A smooth, lumpy, clockwise ring that does not cross itself and stays within 0.7 to 1.3 times RADIUS of CENTRE. */
RindRing *rind_test_random_ring (GRand *random, RindPoint centre, double radius, int n_points);

typedef struct
{
  int status;
  char *out, *err;
} RindTestRun;

/* Runs rind-cli with the arguments, which end in NULL. */
RindTestRun rind_test_run_cli (const char *first, ...) G_GNUC_NULL_TERMINATED;
void rind_test_run_clear (RindTestRun *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (RindTestRun, rind_test_run_clear)

#define rind_assert_mentions(text, part)                                                                               \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    if (strstr ((text), (part)) == NULL)                                                                               \
      g_error ("%s: “%s” does not mention “%s”", G_STRLOC, (text), (part));                                            \
  }                                                                                                                    \
  G_STMT_END
