/* The kinds are tried from the most particular to the least, and each failure claims its fruit from the later ones. */
#include "engine/metrics/rind-failures.h"

#include <glib/gi18n.h>

#define MOST 0.5 /* of an area */

/* clang-format off */
const RindName rind_failure_names[RIND_N_FAILURE_KINDS] = {
  [RIND_FAILURE_MISSED] = { "missed", N_("Missed") },
  [RIND_FAILURE_FALSE] = { "false", N_("False") },
  [RIND_FAILURE_DUPLICATE] = { "duplicate", N_("Duplicate") },
  [RIND_FAILURE_MERGED] = { "merged", N_("Merged") },
  [RIND_FAILURE_SPLIT] = { "split", N_("Split") },
  [RIND_FAILURE_LEAKED] = { "leaked", N_("Leaked onto the occluder") },
  [RIND_FAILURE_CUT_SHORT] = { "cut_short", N_("Cut short") },
  [RIND_FAILURE_WRONG_LABEL] = { "wrong_label", N_("Wrong label") },
};
/* clang-format on */

/* A pair, with all that is known of its two sides. */
typedef struct
{
  const RindPair *pair;
  const RindFruit *truth, *prediction;
  RindVerdict *on_truth, *on_prediction;
} Link;

static Link
get_link (const RindJudgement *self, guint index)
{
  const RindPair *pair = &g_array_index (self->mask_pairs, RindPair, index);

  return (Link){ pair, &self->truth->fruit[pair->truth], &self->predicted->fruit[pair->prediction],
                 &self->truths[pair->truth], &self->predictions[pair->prediction] };
}

static gboolean
is_unclaimed (const RindVerdict *verdict)
{
  return verdict->is_counted && verdict->failure < 0;
}

static gboolean
is_spare (const RindVerdict *verdict)
{
  return is_unclaimed (verdict) && verdict->partner < 0;
}

static gboolean
lies_on_truth (Link link)
{
  return link.pair->overlap >= MOST * link.prediction->n_pixels;
}

static void
claim (RindJudgement *self, int failure_index, RindVerdict *verdict, const RindFruit *fruit)
{
  RindFailure *failure = &g_array_index (self->failures, RindFailure, failure_index);

  verdict->failure = failure_index;
  if (verdict->partner < 0)
    verdict->iou = failure->iou;
  failure->bounds = rind_box_unite (failure->bounds, fruit->bounds);
}

static int
add_failure (RindJudgement *self, RindFailure failure)
{
  gboolean has_truth = failure.truth >= 0;
  int index = self->failures->len;

  failure.bounds =
      has_truth ? self->truth->fruit[failure.truth].bounds : self->predicted->fruit[failure.prediction].bounds;
  failure.groups = has_truth ? self->truths[failure.truth].groups : self->predictions[failure.prediction].groups;
  g_array_append_val (self->failures, failure);
  if (has_truth && failure.kind != RIND_FAILURE_DUPLICATE)
    claim (self, index, &self->truths[failure.truth], &self->truth->fruit[failure.truth]);
  if (failure.prediction >= 0)
    claim (self, index, &self->predictions[failure.prediction], &self->predicted->fruit[failure.prediction]);
  return index;
}

static int
add_link_failure (RindJudgement *self, RindFailureKind kind, Link link)
{
  /* A good outline makes a duplicate or a wrong label no better. */
  double wrong = kind == RIND_FAILURE_DUPLICATE || kind == RIND_FAILURE_WRONG_LABEL ? 0.5 : 1 - link.pair->iou;

  return add_failure (self, (RindFailure){ kind, link.pair->truth, link.pair->prediction, link.pair->iou,
                                           .severity = wrong * CLAMP (link.prediction->score, 0, 1) });
}

/* COCO's greedy rule, as the pairs are in its order. */
static void
pair_up (RindJudgement *self, const RindRules *rules, gboolean across_labels)
{
  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);
      gboolean labels_agree = rules->ignores_labels || link.truth->label == link.prediction->label;

      if (link.pair->iou < RIND_FOUND_IOU || labels_agree == across_labels || !is_spare (link.on_truth)
          || !is_spare (link.on_prediction))
        continue;
      link.on_truth->partner = link.pair->prediction;
      link.on_prediction->partner = link.pair->truth;
      link.on_truth->iou = link.on_prediction->iou = link.pair->iou;
      link.on_truth->is_found = link.on_prediction->is_found = labels_agree;
      if (!labels_agree)
        add_link_failure (self, RIND_FAILURE_WRONG_LABEL, link);
    }
}

static void
excuse_crowds (RindJudgement *self, const RindRules *rules)
{
  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);

      if (link.truth->is_crowd && is_spare (link.on_prediction) && lies_on_truth (link)
          && (rules->ignores_labels || link.truth->label == link.prediction->label))
        link.on_prediction->is_counted = FALSE;
    }
}

/* Whether LINK's two sides are free to fail together: each is spare, or they are each other's. */
static gboolean
is_open (Link link)
{
  return is_unclaimed (link.on_truth) && is_unclaimed (link.on_prediction)
         && link.on_truth->partner == (link.on_prediction->partner < 0 ? -1 : link.pair->prediction);
}

static gboolean
are_apart (const RindFruit *a, const RindFruit *b)
{
  return rind_mask_overlap (a->mask, b->mask) < MOST * MIN (a->n_pixels, b->n_pixels);
}

static gboolean
covers_truth (Link link)
{
  return link.pair->overlap >= MOST * link.truth->n_pixels;
}

/* One prediction covers most of two or more fruit, and the further ones have no prediction of their own. */
static void
find_merges (RindJudgement *self)
{
  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);

      if (!is_open (link) || !covers_truth (link))
        continue;
      for (guint k = i + 1; k < self->mask_pairs->len; k++)
        {
          Link other = get_link (self, k);

          if (other.prediction != link.prediction)
            break;
          if (!is_spare (other.on_truth) || !covers_truth (other) || !are_apart (link.truth, other.truth))
            continue;
          if (link.on_truth->failure < 0)
            add_link_failure (self, RIND_FAILURE_MERGED, link);
          claim (self, link.on_truth->failure, other.on_truth, other.truth);
        }
    }
}

/* Two or more predictions lie on different parts of a fruit that none of them gets right. */
static void
find_splits (RindJudgement *self)
{
  g_autofree Link *best_pieces = g_new0 (Link, self->truth->n_fruit);

  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);
      Link *best = &best_pieces[link.pair->truth];

      if (is_open (link) && lies_on_truth (link) && link.on_truth->iou < RIND_RIGHT_IOU
          && (best->pair == NULL || link.pair->iou > best->pair->iou))
        *best = link;
    }
  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);
      Link best = best_pieces[link.pair->truth];

      if (best.pair == NULL || !is_spare (link.on_prediction) || !lies_on_truth (link)
          || !are_apart (best.prediction, link.prediction))
        continue;
      if (link.on_truth->failure < 0 && is_unclaimed (best.on_prediction))
        add_link_failure (self, RIND_FAILURE_SPLIT, best);
      if (link.on_truth->failure >= 0)
        claim (self, link.on_truth->failure, link.on_prediction, link.prediction);
    }
}

/* An outline has leaked if it has more pixels too many than too few. */
static void
find_poor_outlines (RindJudgement *self)
{
  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);
      gboolean has_leaked = link.prediction->n_pixels > link.truth->n_pixels;

      if (is_open (link) && link.pair->iou >= RIND_RELATED_IOU && link.pair->iou < RIND_RIGHT_IOU)
        add_link_failure (self, has_leaked ? RIND_FAILURE_LEAKED : RIND_FAILURE_CUT_SHORT, link);
    }
}

/* What is left on a fruit repeats it, if another prediction is about that fruit. */
static void
find_duplicates (RindJudgement *self)
{
  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);

      if (link.on_truth->is_counted && is_spare (link.on_prediction) && lies_on_truth (link))
        add_link_failure (self, is_spare (link.on_truth) ? RIND_FAILURE_CUT_SHORT : RIND_FAILURE_DUPLICATE, link);
    }
}

/* A miss is the worse the further its best prediction was from showing. */
static void
find_leftovers (RindJudgement *self)
{
  g_autofree double *best_scores = g_new0 (double, self->truth->n_fruit);

  for (guint i = 0; i < self->mask_pairs->len; i++)
    {
      Link link = get_link (self, i);

      if (link.pair->iou >= RIND_FOUND_IOU && !link.on_prediction->is_counted)
        best_scores[link.pair->truth] = CLAMP (link.prediction->score, best_scores[link.pair->truth], 1);
    }
  for (int i = 0; i < self->truth->n_fruit; i++)
    if (is_spare (&self->truths[i]))
      add_failure (self, (RindFailure){ RIND_FAILURE_MISSED, i, -1, .severity = 1 - best_scores[i] });
  for (int i = 0; i < self->predicted->n_fruit; i++)
    if (is_spare (&self->predictions[i]))
      add_failure (
          self, (RindFailure){ RIND_FAILURE_FALSE, -1, i, .severity = CLAMP (self->predicted->fruit[i].score, 0, 1) });
}

void
rind_failures_find (RindJudgement *judgement, const RindRules *rules)
{
  pair_up (judgement, rules, FALSE);
  excuse_crowds (judgement, rules);
  pair_up (judgement, rules, TRUE);
  find_merges (judgement);
  find_splits (judgement);
  find_poor_outlines (judgement);
  find_duplicates (judgement);
  find_leftovers (judgement);
}
