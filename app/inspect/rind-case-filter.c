/* Both lists have the gravest case first. */
#include "app/inspect/rind-case-filter.h"

#include "app/evaluate/rind-cases.h"

RindCaseFilter
rind_case_filter_fit (RindCaseFilter filter, const RindEvaluation *evaluation)
{
  if (filter.contender < 0 || filter.contender >= evaluation->n_contenders)
    filter.contender = 0;
  if (filter.group < 0 || filter.group >= evaluation->contenders[0].scoreboard->n_groups)
    filter.group = RIND_GROUP_ALL;
  if (filter.cases > RIND_CASES_BETTER || (filter.cases >= RIND_CASES_WORSE && evaluation->n_contenders == 1))
    filter.cases = RIND_CASES_FAILED;
  return filter;
}

int
rind_case_filter_get_rival (RindCaseFilter filter)
{
  return filter.contender == 0 ? 1 : 0;
}

GArray *
rind_case_filter_list_failures (RindCaseFilter filter, const RindEvaluation *evaluation)
{
  guint kinds = filter.cases == RIND_CASES_FAILED ? G_MAXUINT : 1U << (filter.cases - RIND_CASES_OF_KIND);

  return rind_evaluation_list_failures (evaluation, filter.contender, filter.group, kinds);
}

GArray *
rind_case_filter_list_changes (RindCaseFilter filter, const RindEvaluation *evaluation)
{
  g_autoptr (GArray) all =
      rind_evaluation_list_changes (evaluation, rind_case_filter_get_rival (filter), filter.contender);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (RindChange));
  gboolean wants_worse = filter.cases == RIND_CASES_WORSE;

  for (guint i = 0; i < all->len; i++)
    {
      RindChange change = g_array_index (all, RindChange, wants_worse ? i : all->len - 1 - i);
      const RindJudgement *judgement = evaluation->contenders[filter.contender].judgements[change.photo];

      if ((change.after < change.before) == wants_worse
          && rind_membership_has (judgement->truths[change.fruit].groups, filter.group))
        g_array_append_val (changes, change);
    }
  return changes;
}
