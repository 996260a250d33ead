/* The single fruit behind an evaluation's figures. */
#include "app/evaluate/rind-cases.h"

#include <math.h>

static int
compare_cases (gconstpointer a, gconstpointer b)
{
  double first = ((RindCase *) a)->failure->severity, second = ((RindCase *) b)->failure->severity;

  return (first < second) - (first > second);
}

GArray *
rind_evaluation_list_failures (const RindEvaluation *self, int contender, int group, guint kinds)
{
  GArray *cases = g_array_new (FALSE, FALSE, sizeof (RindCase));

  for (int photo = 0; photo < self->n_photos; photo++)
    {
      const GArray *failures = self->contenders[contender].judgements[photo]->failures;

      for (guint i = 0; i < failures->len; i++)
        {
          RindCase found = { photo, &g_array_index (failures, RindFailure, i) };

          if ((kinds >> found.failure->kind & 1) && rind_membership_has (found.failure->groups, group))
            g_array_append_val (cases, found);
        }
    }
  g_array_sort (cases, compare_cases);
  return cases;
}

static int
compare_changes (gconstpointer a, gconstpointer b)
{
  const RindChange *first = a, *second = b;
  double difference = (first->after - first->before) - (second->after - second->before);

  return (difference > 0) - (difference < 0);
}

static double
get_found_iou (const RindEvaluation *self, int contender, int photo, int fruit)
{
  const RindVerdict *verdict = &self->contenders[contender].judgements[photo]->truths[fruit];

  return verdict->is_found ? verdict->iou : 0;
}

GArray *
rind_evaluation_list_changes (const RindEvaluation *self, int before, int after)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (RindChange));

  for (int photo = 0; photo < self->n_photos; photo++)
    for (int fruit = 0; fruit < self->photos[photo].fruit->n_fruit; fruit++)
      {
        RindChange change = { photo, fruit, get_found_iou (self, before, photo, fruit),
                              get_found_iou (self, after, photo, fruit) };

        if (fabs (change.after - change.before) >= RIND_CHANGE_IOU)
          g_array_append_val (changes, change);
      }
  g_array_sort (changes, compare_changes);
  return changes;
}

guint
rind_changes_count_worse (const GArray *changes)
{
  guint count = 0;

  for (guint i = 0; i < changes->len; i++)
    count += g_array_index (changes, RindChange, i).after < g_array_index (changes, RindChange, i).before;
  return count;
}
