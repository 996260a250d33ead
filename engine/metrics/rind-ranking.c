/* COCOeval's matching and accumulation in one pass. A set of IoU thresholds is ten bits, so all are matched at once;
 * and as COCO's rule is greedy by score, the matches under a cap are those without it. */
#include "engine/metrics/rind-ranking.h"

#define N_THRESHOLDS 10
#define ALL_THRESHOLDS ((1U << N_THRESHOLDS) - 1)
#define AT_50 0
#define AT_75 5
#define N_CAPS 4
#define AP_CAP 100

/* As numpy.linspace gives them. */
static const double thresholds[N_THRESHOLDS] = { 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.8999999999999999, 0.95 };
static const int caps[N_CAPS] = { 1, 10, AP_CAP, G_MAXINT };

typedef struct
{
  RindMembership groups;
  guint8 failure_kind, is_crowd;
} Truth;

typedef struct
{
  int truth;
  guint reached; /* thresholds */
} Candidate;

typedef struct
{
  double score;
  RindMembership groups;
  int rank; /* among those of its photo and category */
  int first_candidate, n_candidates;
  guint8 failure_kind;
  guint8 is_remedy; /* a perfect prediction, which exists only while its kind is mended */
} Entry;

/* What is matched apart: one label, or all where labels are ignored. */
typedef struct
{
  GArray *truths, *entries, *candidates;
  int next_rank; /* in the photo that is being added */
} Category;

struct _RindRanking
{
  gboolean ignores_labels;
  GArray *categories;
};

static Category *
get_category (RindRanking *self, const RindFruit *fruit)
{
  return &g_array_index (self->categories, Category, self->ignores_labels ? 0 : fruit->label);
}

static void
clear_category (gpointer data)
{
  Category *category = data;

  g_array_unref (category->truths);
  g_array_unref (category->entries);
  g_array_unref (category->candidates);
}

static guint8
get_failure_kind (const RindJudgement *photo, const RindVerdict *verdict)
{
  return verdict->failure >= 0 ? g_array_index (photo->failures, RindFailure, verdict->failure).kind : G_MAXUINT8;
}

static void
add_candidate (Category *category, Entry *entry, int truth, double iou)
{
  Candidate candidate = { truth, 0 };

  for (int i = 0; i < N_THRESHOLDS; i++)
    candidate.reached |= (iou >= thresholds[i]) << i;
  g_array_append_val (category->candidates, candidate);
  entry->n_candidates++;
}

/* It takes the score of the prediction that it replaces; that of a missed fruit just shows. */
static void
add_remedy (Category *category, const RindJudgement *photo, const RindVerdict *verdict, double min_score)
{
  const RindFailure *failure = &g_array_index (photo->failures, RindFailure, verdict->failure);
  Entry entry = {
    .score = failure->prediction >= 0 ? photo->predicted->fruit[failure->prediction].score : min_score,
    .groups = verdict->groups,
    .first_candidate = category->candidates->len,
    .failure_kind = failure->kind,
    .is_remedy = TRUE,
  };

  add_candidate (category, &entry, category->truths->len - 1, 1);
  g_array_append_val (category->entries, entry);
}

static void
add_photo (RindRanking *self, const RindJudgement *photo, const GArray *pairs, double min_score)
{
  g_autofree int *places = g_new (int, photo->truth->n_fruit);
  guint next_pair = 0;

  for (int i = 0; i < photo->truth->n_fruit; i++)
    {
      const RindVerdict *verdict = &photo->truths[i];
      Category *category = get_category (self, &photo->truth->fruit[i]);
      Truth truth = { verdict->groups, get_failure_kind (photo, verdict), photo->truth->fruit[i].is_crowd };

      places[i] = category->truths->len;
      g_array_append_val (category->truths, truth);
      if (verdict->failure >= 0)
        add_remedy (category, photo, verdict, min_score);
    }
  for (int i = 0; i < photo->predicted->n_fruit; i++)
    {
      int index = photo->order[i];
      Category *category = get_category (self, &photo->predicted->fruit[index]);
      Entry entry = {
        .score = photo->predicted->fruit[index].score,
        .groups = photo->predictions[index].groups,
        .rank = category->next_rank++,
        .first_candidate = category->candidates->len,
        .failure_kind = get_failure_kind (photo, &photo->predictions[index]),
      };

      for (; next_pair < pairs->len && g_array_index (pairs, RindPair, next_pair).prediction == index; next_pair++)
        {
          const RindPair *pair = &g_array_index (pairs, RindPair, next_pair);

          if (pair->iou >= thresholds[0] && get_category (self, &photo->truth->fruit[pair->truth]) == category)
            add_candidate (category, &entry, places[pair->truth], pair->iou);
        }
      g_array_append_val (category->entries, entry);
    }
  for (int i = 0; i < photo->predicted->n_fruit; i++)
    get_category (self, &photo->predicted->fruit[i])->next_rank = 0;
}

/* By falling score, and stable as COCOeval's sort is. A merge that does not branch on the scores is several times as
 * quick as GLib's. SPARE has room for the first half. */
static void
sort_entries (Entry *entries, gsize n_entries, Entry *spare)
{
  if (n_entries < 2)
    return;

  gsize half = n_entries / 2;
  const Entry *first = spare, *second = entries + half, *end = entries + n_entries;

  sort_entries (entries, half, spare);
  sort_entries (entries + half, n_entries - half, spare);
  memcpy (spare, entries, half * sizeof *entries);
  while (first < spare + half && second < end)
    {
      gboolean is_second = second->score > first->score;

      *entries++ = *(const Entry *[]){ first, second }[is_second];
      first += !is_second;
      second += is_second;
    }
  memcpy (entries, first, (spare + half - first) * sizeof *entries);
}

RindRanking *
rind_ranking_new (RindJudgement *const *photos, int n_photos, int n_labels, const RindRules *rules, gboolean by_box)
{
  int n_categories = rules->ignores_labels ? 1 : n_labels;
  RindRanking *self = g_new (RindRanking, 1);

  *self = (RindRanking){ rules->ignores_labels, g_array_new (FALSE, FALSE, sizeof (Category)) };
  g_array_set_clear_func (self->categories, clear_category);
  for (int i = 0; i < n_categories; i++)
    {
      Category category = { .truths = g_array_new (FALSE, FALSE, sizeof (Truth)),
                            .entries = g_array_new (FALSE, FALSE, sizeof (Entry)),
                            .candidates = g_array_new (FALSE, FALSE, sizeof (Candidate)) };

      g_array_append_val (self->categories, category);
    }
  for (int i = 0; i < n_photos; i++)
    if (!photos[i]->is_flattered)
      add_photo (self, photos[i], by_box ? photos[i]->box_pairs : photos[i]->mask_pairs, rules->min_score);
  for (int i = 0; i < n_categories; i++)
    {
      const GArray *entries = g_array_index (self->categories, Category, i).entries;
      g_autofree Entry *spare = g_new (Entry, entries->len / 2);

      sort_entries ((Entry *) entries->data, entries->len, spare);
    }
  return self;
}

void
rind_ranking_free (RindRanking *self)
{
  g_array_unref (self->categories);
  g_free (self);
}

/* One walk down a category's entries. */
typedef struct
{
  const Category *category;
  int group;
  RindFailureKind mended;
  int n_truths;
  int hits_needed[RIND_N_RECALLS + 1]; /* to reach each recall point */
  guint16 *taken;                      /* for each truth, the thresholds at which it has been matched */

  int n_hits[N_THRESHOLDS], n_false[N_THRESHOLDS];
  int n_always_false; /* those with no candidate */
  gint64 n_capped_hits[N_CAPS];
  int recall_points[N_THRESHOLDS];                 /* the last one reached */
  double precisions[N_THRESHOLDS][RIND_N_RECALLS]; /* the best while each point was the last */
} Walk;

/* Matches ENTRY at the thresholds in OPEN, to the truths that count or else to the ignored ones. Returns those at which
 * it did. A mended fruit has its remedy, and is a crowd to all other predictions. */
static inline guint
match (Walk *walk, const Entry *entry, guint open, gboolean to_counted)
{
  guint matched = 0;

  for (int i = 0; i < entry->n_candidates; i++)
    {
      Candidate candidate = g_array_index (walk->category->candidates, Candidate, entry->first_candidate + i);
      const Truth *truth = &g_array_index (walk->category->truths, Truth, candidate.truth);
      gboolean is_crowd = truth->is_crowd || (truth->failure_kind == walk->mended && !entry->is_remedy);

      if (to_counted != (!is_crowd && rind_membership_has (truth->groups, walk->group)))
        continue;
      guint won = candidate.reached & open & ~matched;
      if (!is_crowd)
        {
          won &= ~walk->taken[candidate.truth];
          walk->taken[candidate.truth] |= won;
        }
      matched |= won;
    }
  return matched;
}

/* Precision peaks only at hits, so nothing else need be recorded. */
static inline void
record_hit (Walk *walk, int threshold)
{
  int n_hits = ++walk->n_hits[threshold];
  double precision = (double) n_hits / (n_hits + walk->n_false[threshold] + walk->n_always_false);
  int *point = &walk->recall_points[threshold];

  while (n_hits >= walk->hits_needed[*point + 1])
    ++*point;
  walk->precisions[threshold][*point] = MAX (walk->precisions[threshold][*point], precision);
}

static inline void
step (Walk *walk, const Entry *entry)
{
  gboolean may_be_false = entry->rank < AP_CAP && rind_membership_has (entry->groups, walk->group);

  if (entry->n_candidates == 0)
    {
      walk->n_always_false += may_be_false;
      return;
    }

  guint hits = match (walk, entry, ALL_THRESHOLDS, TRUE);
  guint open = ALL_THRESHOLDS & ~hits;
  int n_hits = 0;

  open &= ~match (walk, entry, open, FALSE);
  for (guint rest = hits; rest != 0; rest &= rest - 1, n_hits++)
    if (entry->rank < AP_CAP)
      record_hit (walk, __builtin_ctz (rest));
  for (int i = 0; i < N_CAPS && n_hits > 0; i++)
    walk->n_capped_hits[i] += entry->rank < caps[i] ? n_hits : 0;
  for (int i = 0; i < N_THRESHOLDS && may_be_false; i++)
    walk->n_false[i] += open >> i & 1;
}

/* Moves MEAN, which is over COUNT - 1 values so far, to take in VALUE. */
static void
add_to_mean (double *mean, double value, int count)
{
  *mean = count == 1 ? value : *mean + (value - *mean) / count;
}

static void
add_figures (RindCocoFigures *means, Walk *walk, int count)
{
  double *recalls[N_CAPS] = { &means->ar1, &means->ar10, &means->ar100, &means->ar_uncapped };
  double sums[N_THRESHOLDS] = { 0 }, total = 0;

  for (int i = 0; i < N_THRESHOLDS; i++)
    {
      double best = 0;

      for (int point = walk->recall_points[i]; point >= 0; point--)
        sums[i] += walk->precisions[i][point] = best = MAX (best, walk->precisions[i][point]);
      total += sums[i];
    }
  for (int point = 0; point < RIND_N_RECALLS; point++)
    {
      add_to_mean (&means->precision50[point], walk->precisions[AT_50][point], count);
      add_to_mean (&means->precision75[point], walk->precisions[AT_75][point], count);
    }
  add_to_mean (&means->ap, total / (N_THRESHOLDS * RIND_N_RECALLS), count);
  add_to_mean (&means->ap50, sums[AT_50] / RIND_N_RECALLS, count);
  add_to_mean (&means->ap75, sums[AT_75] / RIND_N_RECALLS, count);
  for (int i = 0; i < N_CAPS; i++)
    add_to_mean (recalls[i], (double) walk->n_capped_hits[i] / N_THRESHOLDS / walk->n_truths, count);
}

/* In COCOeval's own arithmetic, where 35 of 100 falls short of the point 35 * 0.01. */
static void
find_hits_needed (Walk *walk)
{
  for (int point = 0; point < RIND_N_RECALLS; point++)
    {
      int n_hits = (gint64) point * walk->n_truths / (RIND_N_RECALLS - 1);

      walk->hits_needed[point] = n_hits + ((double) n_hits / walk->n_truths < point * 0.01);
    }
  walk->hits_needed[RIND_N_RECALLS] = G_MAXINT;
}

static int
count_truths (const Category *category, int group)
{
  int count = 0;

  for (guint i = 0; i < category->truths->len; i++)
    {
      const Truth *truth = &g_array_index (category->truths, Truth, i);

      count += !truth->is_crowd && rind_membership_has (truth->groups, group);
    }
  return count;
}

void
rind_ranking_score (const RindRanking *self, int group, RindFailureKind mended, RindCocoFigures *figures)
{
  gboolean is_one_category = group >= RIND_GROUP_LABEL && !self->ignores_labels;
  const Category *first = &g_array_index (self->categories, Category, is_one_category ? group - RIND_GROUP_LABEL : 0);
  int n_scored = 0;

  for (const Category *category = first; category < first + (is_one_category ? 1 : self->categories->len); category++)
    {
      int n_truths = count_truths (category, group);

      if (n_truths == 0)
        continue;

      g_autofree guint16 *taken = g_new0 (guint16, category->truths->len);
      Walk walk = { .category = category, .group = group, .mended = mended, .n_truths = n_truths, .taken = taken };
      find_hits_needed (&walk);
      for (guint i = 0; i < category->entries->len; i++)
        {
          const Entry *entry = &g_array_index (category->entries, Entry, i);

          if (entry->is_remedy == (entry->failure_kind == mended))
            step (&walk, entry);
        }
      add_figures (figures, &walk, ++n_scored);
    }
}
