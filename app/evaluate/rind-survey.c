/* From a photo's labels to the fruit that the measures take. */
#include "app/evaluate/rind-survey.h"

#include <math.h>

#include "engine/metrics/rind-occlusion.h"

static const char *
get_flag_name (RindCondition condition)
{
  return g_intern_static_string (rind_group_names[RIND_GROUP_CONDITION + condition].key);
}

static guint
read_conditions (GHashTable *flags)
{
  guint conditions = 0;

  for (RindCondition condition = 0; condition < RIND_N_CONDITIONS && flags != NULL; condition++)
    conditions |= (guint) rind_flags_get (flags, get_flag_name (condition)) << condition;
  return conditions;
}

static gboolean
is_two_corners (const double bbox[4], RindBox box)
{
  return fabs (bbox[0] - box.x0) + fabs (bbox[1] - box.y0) + fabs (bbox[2] - box.x1) + fabs (bbox[3] - box.y1) <= 2
         && MAX (bbox[0], bbox[1]) > 4;
}

/* COCOeval believes a file's areas and boxes, and so must equal figures. Some exporters write zeros there, or two
 * corners for a corner and a size: then the outline decides. */
static void
take_stated_sizes (RindFruit *fruit, const RindShape *shape)
{
  const double *bbox = shape->stated_bbox;

  if (shape->stated_area > 0)
    fruit->area = shape->stated_area;
  if (!isnan (bbox[0]) && bbox[2] > 0 && bbox[3] > 0 && !is_two_corners (bbox, fruit->box))
    {
      fruit->box = (RindBox){ bbox[0], bbox[1], bbox[0] + bbox[2], bbox[1] + bbox[3] };
      fruit->box_area = bbox[2] * bbox[3];
    }
}

static void
read_fruit (RindFruit *fruit, const RindInstance *instance, const RindFruitSet *set, RindMeasures measures)
{
  const RindShape *first = instance->shapes->pdata[0];
  gboolean has_pixels = FALSE;

  fruit->score = isnan (first->score) ? 1 : first->score;
  fruit->is_crowd = first->is_crowd;
  for (guint i = 0; i < instance->shapes->len; i++)
    {
      const RindShape *shape = instance->shapes->pdata[i];

      has_pixels |= shape->kind == RIND_SHAPE_MASK;
      fruit->conditions |= read_conditions (shape->flags);
      if (fruit->whole == NULL && shape->whole != NULL)
        fruit->whole = rind_ring_ref (shape->whole);
      if (fruit->depth == 0)
        fruit->depth = shape->depth;
    }
  if (!has_pixels)
    fruit->rings = rind_instance_dup_rings (instance);
  if (has_pixels || measures != RIND_MEASURE_BBOX || !(first->stated_area > 0))
    fruit->mask = rind_instance_dup_mask (instance, set->width, set->height);
  rind_fruit_measure (fruit, set);
  take_stated_sizes (fruit, first);
}

RindFruitSet *
rind_survey_dup_fruit (const RindAnnotation *annotation, GHashTable *labels, RindMeasures measures)
{
  g_autoptr (GPtrArray) instances = rind_annotation_dup_instances (annotation);
  RindFruitSet *set = rind_fruit_set_new (annotation->width, annotation->height, instances->len);

  for (int i = 0; i < set->n_fruit; i++)
    {
      const RindInstance *instance = instances->pdata[i];
      const RindShape *first = instance->shapes->pdata[0];

      read_fruit (&set->fruit[i], instance, set, measures);
      set->fruit[i].label = labels != NULL ? GPOINTER_TO_INT (g_hash_table_lookup (labels, first->label)) : 0;
    }
  return set;
}

void
rind_survey_complete (RindFruitSet *set, const RindAnnotation *annotation, gboolean is_light_poor)
{
  rind_occlusion_survey (set);
  for (RindSceneClass scene = 0; scene < RIND_N_SCENES; scene++)
    if (g_strcmp0 (annotation->scene, rind_group_names[RIND_GROUP_SCENE + scene].key) == 0)
      set->scene = scene;

  set->conditions = read_conditions (annotation->flags);
  if (is_light_poor
      && (annotation->flags == NULL
          || !g_hash_table_contains (annotation->flags, get_flag_name (RIND_CONDITION_POOR_LIGHT))))
    set->conditions |= 1U << RIND_CONDITION_POOR_LIGHT;
}

RindFruitSet *
rind_survey_annotation (const RindAnnotation *annotation)
{
  RindFruitSet *set = rind_survey_dup_fruit (annotation, NULL, RIND_MEASURE_ALL);

  rind_survey_complete (set, annotation, FALSE);
  return set;
}
