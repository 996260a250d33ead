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
read_outline (RindFruit *fruit, RindShape *const *pieces, guint n_pieces, const RindFruitSet *set,
              RindMeasures measures)
{
  const RindMask *pixels = n_pieces == 1 ? pieces[0]->mask : NULL;

  if (pixels != NULL && pixels->width == set->width && pixels->height == set->height)
    {
      fruit->mask = rind_mask_ref (pixels);
      return;
    }
  fruit->rings = rind_ring_array_new ();
  for (guint i = 0; i < n_pieces; i++)
    rind_shape_collect_rings (pieces[i], fruit->rings);
  if (measures != RIND_MEASURE_BBOX || !(pieces[0]->stated_area > 0))
    fruit->mask =
        rind_mask_new_from_rings (set->width, set->height, (RindRing **) fruit->rings->pdata, fruit->rings->len);
}

static void
read_fruit (RindFruit *fruit, RindShape *const *pieces, guint n_pieces, const RindFruitSet *set, RindMeasures measures)
{
  fruit->score = isnan (pieces[0]->score) ? 1 : pieces[0]->score;
  fruit->is_crowd = pieces[0]->is_crowd;
  for (guint i = 0; i < n_pieces; i++)
    {
      fruit->conditions |= read_conditions (pieces[i]->flags);
      if (fruit->whole == NULL && pieces[i]->whole != NULL)
        fruit->whole = rind_ring_ref (pieces[i]->whole);
      if (fruit->depth == 0)
        fruit->depth = pieces[i]->depth;
    }
  read_outline (fruit, pieces, n_pieces, set, measures);
  rind_fruit_measure (fruit, set);
  take_stated_sizes (fruit, pieces[0]);
}

/* As in every results file, where gathering instances would cost as much as matching them. */
static gboolean
is_each_shape_a_fruit (const GPtrArray *shapes)
{
  for (guint i = 0; i < shapes->len; i++)
    if (((RindShape *) shapes->pdata[i])->has_group || !rind_shape_encloses (shapes->pdata[i]))
      return FALSE;
  return TRUE;
}

RindFruitSet *
rind_survey_dup_fruit (const RindAnnotation *annotation, GHashTable *labels, RindMeasures measures)
{
  const GPtrArray *shapes = annotation->shapes;
  g_autoptr (GPtrArray) instances = is_each_shape_a_fruit (shapes) ? NULL : rind_annotation_dup_instances (annotation);
  RindFruitSet *set =
      rind_fruit_set_new (annotation->width, annotation->height, instances != NULL ? instances->len : shapes->len);

  for (int i = 0; i < set->n_fruit; i++)
    {
      const GPtrArray *group = instances != NULL ? ((RindInstance *) instances->pdata[i])->shapes : NULL;
      RindShape *const *pieces = (RindShape **) (group != NULL ? group->pdata : &shapes->pdata[i]);

      read_fruit (&set->fruit[i], pieces, group != NULL ? group->len : 1, set, measures);
      set->fruit[i].label = labels != NULL ? GPOINTER_TO_INT (g_hash_table_lookup (labels, pieces[0]->label)) : 0;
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
