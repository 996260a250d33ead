/* The groups of fruit that every measure is split by, and their names. */
#include "engine/metrics/rind-groups.h"

#include <glib/gi18n.h>

G_STATIC_ASSERT (RIND_GROUP_LABEL <= 32);

/* clang-format off */
const RindName rind_group_names[RIND_GROUP_LABEL] = {
  [RIND_GROUP_ALL] = { "all", N_("All fruit") },
  [RIND_GROUP_LEVEL] =
    { "none", N_("Not hidden") }, { "light", N_("Light") }, { "moderate", N_("Moderate") }, { "heavy", N_("Heavy") },
  [RIND_GROUP_CAUSE] =
    { "none", N_("Nothing") }, { "foliage", N_("Foliage") }, { "fruit", N_("Another fruit") },
    { "edge", N_("The photo’s edge") },
  [RIND_GROUP_SIZE] =
    { "small", N_("Small") }, { "medium", N_("Medium") }, { "large", N_("Large") },
    { "small", N_("Small") }, { "medium", N_("Medium") }, { "large", N_("Large") },
    { "small", N_("Small") }, { "medium", N_("Medium") }, { "large", N_("Large") },
  [RIND_GROUP_SCENE] =
    { "single", N_("Single") }, { "multiple", N_("Multiple") }, { "connected", N_("Connected") },
    { "overlapped", N_("Overlapped") }, { "branch-shaded", N_("Branch-shaded") }, { "empty", N_("No fruit") },
  [RIND_GROUP_CONDITION] =
    { "poor-light", N_("Poor light") }, { "bag", N_("Plastic bag") }, { "droplets", N_("Water droplets") },
    { "label", N_("Patterned label") },
};

const RindFacet rind_facets[RIND_N_FACETS] = {
  { { "occlusion", N_("Occlusion") }, RIND_GROUP_LEVEL },
  { { "cause", N_("Hidden by") }, RIND_GROUP_CAUSE },
  { { "size", N_("Size") }, RIND_GROUP_SIZE },
  { { "size_1008", N_("Size at 1008 px") }, RIND_GROUP_SIZE + RIND_SCALE_STRAWSNAKE * RIND_N_SIZES },
  { { "size_600", N_("Size at 600 px") }, RIND_GROUP_SIZE + RIND_SCALE_GREEN_FRUIT * RIND_N_SIZES },
  { { "scene", N_("Scene") }, RIND_GROUP_SCENE },
  { { "condition", N_("Condition") }, RIND_GROUP_CONDITION },
  { { "label", N_("Label") }, RIND_GROUP_LABEL },
};
/* clang-format on */

const RindFacet *
rind_group_get_facet (int group)
{
  for (int i = RIND_N_FACETS - 1; i >= 0; i--)
    if (group >= rind_facets[i].first_group)
      return &rind_facets[i];
  return NULL;
}

double
rind_scale_get_factor (RindScale scale, const RindFruitSet *set)
{
  static const double long_sides[] = { [RIND_SCALE_STRAWSNAKE] = 1008, [RIND_SCALE_GREEN_FRUIT] = 600 };

  return scale == RIND_SCALE_PHOTO ? 1 : long_sides[scale] / MAX (set->width, set->height);
}

guint32
rind_groups_of_photo (const RindFruitSet *set)
{
  return 1U << RIND_GROUP_ALL | 1U << (RIND_GROUP_SCENE + set->scene) | set->conditions << RIND_GROUP_CONDITION;
}

guint32
rind_groups_of_area (double area, const RindFruitSet *set)
{
  static const double limits[RIND_N_SIZES + 1] = { 0, 32 * 32, 96 * 96, 1e10 };
  guint32 bits = 0;

  for (RindScale scale = 0; scale < RIND_N_SCALES; scale++)
    {
      double factor = rind_scale_get_factor (scale, set);
      double scaled = area * factor * factor;

      for (RindSize size = 0; size < RIND_N_SIZES; size++)
        if (scaled >= limits[size] && scaled <= limits[size + 1])
          bits |= 1U << (RIND_GROUP_SIZE + scale * RIND_N_SIZES + size);
    }
  return bits;
}

guint32
rind_groups_of_occlusion (const RindOcclusion *occlusion)
{
  return 1U << (RIND_GROUP_LEVEL + occlusion->level) | 1U << (RIND_GROUP_CAUSE + occlusion->cause);
}
