/* An evaluation as JSON and as CSV. */
#include "app/evaluate/rind-figure-files.h"

#include <math.h>

#include "app/evaluate/rind-cases.h"
#include "app/evaluate/rind-columns.h"
#include "io/datasets/rind-csv.h"
#include "io/json/rind-json-writer.h"

#define FORMAT_VERSION 1
#define INDENTED_DEPTH 5
#define CSV_DECIMALS 6

/* One figure of one group. */
typedef struct
{
  const char *section, *key;
  double value;
} Figure;

static void
add_figure (GArray *list, const char *section, const char *key, double value)
{
  g_array_append_val (list, ((Figure){ section, key, value }));
}

/* The rest of COCO's twelve figures, under the names that scripts know. */
static void
add_sizes (GArray *list, const RindSection *section, const RindScoreboard *scoreboard)
{
  static const char *const recall_keys[RIND_N_SIZES] = { "AR_small", "AR_medium", "AR_large" };

  for (RindSize size = 0; size < RIND_N_SIZES; size++)
    {
      const RindCocoFigures *figures = G_STRUCT_MEMBER_P (&scoreboard->groups[RIND_GROUP_SIZE + size], section->offset);

      add_figure (list, section->name.key, rind_group_names[RIND_GROUP_SIZE + size].key, 100 * figures->ap);
      add_figure (list, section->name.key, recall_keys[size], 100 * figures->ar100);
    }
}

/* Section by section. The keys depend on the evaluation and on WITH_SIZES alone. */
static GArray *
list_figures (const RindEvaluation *self, const RindContender *contender, int group, gboolean with_sizes)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (Figure));
  const RindFigures *figures = &contender->scoreboard->groups[group];
  gboolean has_corrections = FALSE;

  for (const RindSection *section = rind_sections; section->name.key != NULL; section++)
    if (self->rules.measures & section->measure)
      {
        for (const RindColumn *column = section->columns; column->name.key != NULL; column++)
          add_figure (list, section->name.key, column->name.key, rind_section_get_value (section, column, figures));
        if (with_sizes && (section->measure & RIND_MEASURE_COCO))
          add_sizes (list, section, contender->scoreboard);
      }
  if (self->rules.measures & RIND_MEASURE_FAILURES)
    {
      for (RindFailureKind kind = 0; kind < RIND_N_FAILURE_KINDS; kind++)
        add_figure (list, "failures", rind_failure_names[kind].key, figures->n_failures[kind]);
      for (RindFailureKind kind = 0; kind < RIND_N_FAILURE_KINDS; kind++)
        add_figure (list, "costs", rind_failure_names[kind].key, 100 * figures->costs[kind]);
    }
  for (int i = 0; i < self->n_contenders; i++)
    has_corrections |= self->contenders[i].n_flattered > 0;
  for (RindCorrection kind = 0; kind < RIND_N_CORRECTIONS && has_corrections; kind++)
    add_figure (list, "corrections", rind_correction_names[kind].key,
                rind_corrections_get_rate (&contender->corrections[group], kind));
  return list;
}

static void
write_group (RindJsonWriter *json, const RindEvaluation *self, const RindContender *contender, int group)
{
  g_autoptr (GArray) list = list_figures (self, contender, group, group == RIND_GROUP_ALL);
  const Figure *figures = (Figure *) list->data;

  rind_json_write_integer (json, "photos", contender->scoreboard->groups[group].n_photos);
  rind_json_write_integer (json, "fruit", contender->scoreboard->groups[group].n_fruit);
  for (guint i = 0; i < list->len; i++)
    {
      if (i == 0 || !g_str_equal (figures[i].section, figures[i - 1].section))
        rind_json_begin_object (json, figures[i].section);
      rind_json_write_number (json, figures[i].key, figures[i].value);
      if (i + 1 == list->len || !g_str_equal (figures[i].section, figures[i + 1].section))
        rind_json_end_object (json);
    }
}

static void
write_splits (RindJsonWriter *json, const RindEvaluation *self, const RindContender *contender)
{
  const RindFacet *open = NULL;

  rind_json_begin_object (json, "splits");
  for (int group = RIND_GROUP_ALL + 1; group < contender->scoreboard->n_groups; group++)
    if (rind_evaluation_has_group (self, group))
      {
        if (rind_group_get_facet (group) != open)
          {
            if (open != NULL)
              rind_json_end_object (json);
            open = rind_group_get_facet (group);
            rind_json_begin_object (json, open->name.key);
          }
        rind_json_begin_object (json, rind_evaluation_get_group_name (self, group).key);
        write_group (json, self, contender, group);
        rind_json_end_object (json);
      }
  if (open != NULL)
    rind_json_end_object (json);
  rind_json_end_object (json);
}

static void
write_confusion (RindJsonWriter *json, const RindEvaluation *self, const GArray *confusion)
{
  rind_json_begin_array (json, "confusion");
  for (guint i = 0; i < confusion->len; i++)
    {
      const RindConfusion *cell = &g_array_index (confusion, RindConfusion, i);

      rind_json_begin_object (json, NULL);
      rind_json_write_string (json, "truth", cell->truth >= 0 ? self->labels->pdata[cell->truth] : NULL);
      rind_json_write_string (json, "predicted", cell->predicted >= 0 ? self->labels->pdata[cell->predicted] : NULL);
      rind_json_write_integer (json, "count", cell->count);
      rind_json_end_object (json);
    }
  rind_json_end_array (json);
}

static void
write_change (RindJsonWriter *json, const RindEvaluation *self, const RindChange *change)
{
  RindBox box = self->photos[change->photo].fruit->fruit[change->fruit].box;

  rind_json_begin_object (json, NULL);
  rind_json_write_string (json, "photo", self->photos[change->photo].annotation->name);
  rind_json_write_numbers (json, "bbox", (double[]){ box.x0, box.y0, box.x1 - box.x0, box.y1 - box.y0 }, 4);
  rind_json_write_number (json, "before", 100 * change->before);
  rind_json_write_number (json, "after", 100 * change->after);
  rind_json_end_object (json);
}

static void
write_changes (RindJsonWriter *json, const RindEvaluation *self, int contender)
{
  g_autoptr (GArray) changes = rind_evaluation_list_changes (self, 0, contender);
  guint n_worse = rind_changes_count_worse (changes);

  rind_json_begin_array (json, "better");
  for (guint i = changes->len; i > n_worse; i--)
    write_change (json, self, &g_array_index (changes, RindChange, i - 1));
  rind_json_end_array (json);
  rind_json_begin_array (json, "worse");
  for (guint i = 0; i < n_worse; i++)
    write_change (json, self, &g_array_index (changes, RindChange, i));
  rind_json_end_array (json);
}

static void
write_contender (RindJsonWriter *json, const RindEvaluation *self, int index)
{
  const RindContender *contender = &self->contenders[index];

  rind_json_write_string (json, "name", contender->name);
  rind_json_write_integer (json, "photos_it_drew", contender->n_flattered);
  write_group (json, self, contender, RIND_GROUP_ALL);
  write_splits (json, self, contender);
  if (self->rules.measures & RIND_MEASURE_COUNTS)
    write_confusion (json, self, contender->scoreboard->confusion);
  if (index > 0 && (self->rules.measures & RIND_MEASURE_COUNTS))
    write_changes (json, self, index);
}

GBytes *
rind_evaluation_dup_json (const RindEvaluation *self)
{
  g_autoptr (RindJsonWriter) json = rind_json_writer_new (INDENTED_DEPTH);

  rind_json_begin_object (json, NULL);
  rind_json_write_integer (json, "version", FORMAT_VERSION);
  rind_json_write_number (json, "min_score", self->rules.min_score);
  rind_json_write_boolean (json, "ignore_labels", self->rules.ignores_labels);
  rind_json_write_integer (json, "fruit_drawn_by_model", self->n_drawn_by_model);
  write_contender (json, self, 0);
  rind_json_begin_array (json, "others");
  for (int i = 1; i < self->n_contenders; i++)
    {
      rind_json_begin_object (json, NULL);
      write_contender (json, self, i);
      rind_json_end_object (json);
    }
  rind_json_end_array (json);
  rind_json_end_object (json);
  return rind_json_writer_steal_bytes (json);
}

static void
add_csv_row (GString *csv, const RindEvaluation *self, const RindContender *contender, int group)
{
  g_autoptr (GArray) list = list_figures (self, contender, group, FALSE);
  const RindFigures *figures = &contender->scoreboard->groups[group];

  rind_csv_add_text (csv, contender->name);
  rind_csv_add_text (csv, group != RIND_GROUP_ALL ? rind_group_get_facet (group)->name.key : "all");
  rind_csv_add_text (csv, rind_evaluation_get_group_name (self, group).key);
  rind_csv_add_number (csv, figures->n_photos, 0);
  rind_csv_add_number (csv, figures->n_fruit, 0);
  rind_csv_add_number (csv, group == RIND_GROUP_ALL ? self->n_drawn_by_model : NAN, 0);
  for (guint i = 0; i < list->len; i++)
    rind_csv_add_number (csv, g_array_index (list, Figure, i).value, CSV_DECIMALS);
  rind_csv_end_row (csv);
}

GBytes *
rind_evaluation_dup_csv (const RindEvaluation *self)
{
  GString *csv = g_string_new ("name,split,group,photos,fruit,fruit_drawn_by_model,");
  g_autoptr (GArray) headings = list_figures (self, self->contenders, RIND_GROUP_ALL, FALSE);

  for (guint i = 0; i < headings->len; i++)
    g_string_append_printf (csv, "%s_%s,", g_array_index (headings, Figure, i).section,
                            g_array_index (headings, Figure, i).key);
  rind_csv_end_row (csv);
  for (int i = 0; i < self->n_contenders; i++)
    for (int group = 0; group < self->contenders[i].scoreboard->n_groups; group++)
      if (rind_evaluation_has_group (self, group))
        add_csv_row (csv, self, &self->contenders[i], group);
  return g_string_free_to_bytes (csv);
}
