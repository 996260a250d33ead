/* Photos, proposals and edits for the tests of documents. */
#pragma once

#include "app/document/rind-workspace.h"
#include "app/review/rind-review.h"
#include "io/labelme/rind-labelme.h"
#include "tests/support/rind-test-document.h"
#include "tests/support/rind-test.h"

#define PHOTO_WIDTH 640
#define PHOTO_HEIGHT 480

/* Runs the main loop until CONDITION holds, and fails after two minutes. */
#define wait_until(condition)                                                                                          \
  for (gint64 deadline_us = g_get_monotonic_time () + 120 * G_USEC_PER_SEC; !(condition);)                             \
  turn_main_loop (deadline_us, G_STRLOC ": " #condition)
void turn_main_loop (gint64 deadline_us, const char *awaited);

char *make_photo (const char *name); /* a scratch file; returns its path */
char *dup_label_path (const char *photo_path);
char *dup_text (const char *path);
guint count_files (const char *folder);

/* Fruit NUMBER is a disc in a cell of its own, so that its place tells its number. */
RindShape *new_fruit (int number, const char *label);
int get_number (const RindShape *shape);
const RindShape *find_fruit (RindDocument *document, int number);
void draw (RindDocument *document, int number);
void select_fruit (RindDocument *document, int number);
RindShape *dup_nudged (const RindShape *shape);

/* Fruit 0, 1 and so on, labelled "fruit", with these scores, which end in 0. */
RindProposals *new_proposals (const char *model_id, const double *scores);

/* The fruit by rising number, such as "0p 1e 7d": proposed, accepted, edited or drawn. */
char *dup_outline (const RindAnnotation *annotation);
char *dup_outline_of_file (const char *photo_path);

#define assert_outline(dup, expected)                                                                                  \
  G_STMT_START                                                                                                         \
  {                                                                                                                    \
    g_autofree char *outline = (dup);                                                                                  \
    g_assert_cmpstr (outline, ==, (expected));                                                                         \
  }                                                                                                                    \
  G_STMT_END
#define assert_shows(document, expected)                                                                               \
  assert_outline (dup_outline (rind_document_get_annotation (document)), expected)
#define assert_file_holds(photo_path, expected) assert_outline (dup_outline_of_file (photo_path), expected)

RindSaver *load_saver (const char *photo_path);

/* As another program would. */
void draw_in_file (const char *photo_path, int number);
