/* Writes one id map for each photo, on all cores, and counts what id maps cannot hold. */
#include <glib/gi18n.h>
#include <math.h>

#include "io/datasets/rind-parallel.h"
#include "io/masks/rind-mask-names.h"
#include "io/masks/rind-mask-png.h"
#include "io/masks/rind-masks.h"
#include "io/rind-files.h"
#include "io/rind-names.h"

/* Numbers of fruit. */
typedef struct
{
  int overlapped, vanished, scored, crowds;
} Losses;

typedef struct
{
  const RindShape *shape;
  RindMask *mask; /* what shows of it */
  gint64 area;    /* of the whole */
} Fruit;

/* A person's word on depth goes first. Without it the smaller fruit is in front, as it has more to lose. */
static int
compare_front_first (gconstpointer a, gconstpointer b)
{
  const Fruit *p = *(Fruit *const *) a, *q = *(Fruit *const *) b;
  int p_depth = p->shape->depth != 0 ? p->shape->depth : G_MAXINT;
  int q_depth = q->shape->depth != 0 ? q->shape->depth : G_MAXINT;

  if (p_depth != q_depth)
    return p_depth < q_depth ? -1 : 1;
  return (p->area > q->area) - (p->area < q->area);
}

/* Leaves each pixel to the first of FRUIT that covers it, and returns their union. Halving keeps the many fruit that
 * lose nothing from each being compared with all the others. */
static RindMask *
cut_overlaps (Fruit **fruit, guint n_fruit)
{
  if (n_fruit == 1)
    return rind_mask_ref (fruit[0]->mask);

  guint half = n_fruit / 2;
  g_autoptr (RindMask) front = cut_overlaps (fruit, half), back = cut_overlaps (fruit + half, n_fruit - half);
  g_autoptr (RindMask) hidden = rind_mask_intersect (front, back);

  for (guint i = half; i < n_fruit; i++)
    if (rind_mask_overlap (fruit[i]->mask, hidden) > 0)
      {
        g_autoptr (RindMask) whole = fruit[i]->mask;

        fruit[i]->mask = rind_mask_subtract (whole, hidden);
      }
  return rind_mask_unite (front, back);
}

static Fruit *
find_visible_fruit (const RindAnnotation *annotation, GPtrArray *instances)
{
  Fruit *fruit = g_new (Fruit, instances->len);
  g_autoptr (GPtrArray) order = g_ptr_array_sized_new (instances->len);

  for (guint i = 0; i < instances->len; i++)
    {
      const RindInstance *instance = instances->pdata[i];
      RindMask *mask = rind_instance_dup_mask (instance, annotation->width, annotation->height);

      fruit[i] = (Fruit){ instance->shapes->pdata[0], mask, rind_mask_area (mask) };
      g_ptr_array_add (order, &fruit[i]);
    }
  g_ptr_array_sort (order, compare_front_first);
  if (order->len > 0)
    rind_mask_unref (cut_overlaps ((Fruit **) order->pdata, order->len));
  return fruit;
}

static GBytes *
encode (const RindAnnotation *annotation, Losses *losses, GError **error)
{
  g_autoptr (GPtrArray) instances = rind_annotation_dup_instances (annotation);

  if (instances->len > RIND_MASK_MAX_VALUES)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                   _("%s has %u fruit, and a mask can hold %d"), annotation->name, instances->len,
                      RIND_MASK_MAX_VALUES);
      return NULL;
    }

  g_autofree Fruit *fruit = find_visible_fruit (annotation, instances);
  g_autoptr (GPtrArray) masks = rind_mask_array_new (), labels = g_ptr_array_sized_new (1);

  for (guint i = 0; i < instances->len; i++)
    {
      g_autoptr (RindMask) mask = fruit[i].mask;
      gint64 area = rind_mask_area (mask);

      g_atomic_int_add (area > 0 ? &losses->overlapped : &losses->vanished, area == 0 || area < fruit[i].area);
      g_atomic_int_add (&losses->scored, !isnan (fruit[i].shape->score));
      g_atomic_int_add (&losses->crowds, fruit[i].shape->is_crowd != FALSE);
      if (area > 0)
        {
          g_ptr_array_add (masks, g_steal_pointer (&mask));
          g_ptr_array_add (labels, (gpointer) fruit[i].shape->label);
        }
    }
  return rind_mask_png_encode ((RindMask **) masks->pdata, (const char **) labels->pdata, masks->len,
                               (RindRegion){ 0, 0, annotation->width, annotation->height });
}

typedef struct
{
  GPtrArray *annotations;
  const char *folder;
  Losses losses;
} Writer;

static gboolean
write_mask (guint index, gpointer user_data, GError **error)
{
  Writer *self = user_data;
  const RindAnnotation *annotation = self->annotations->pdata[index];
  g_autofree char *name = rind_name_with_extension (annotation->name, ".png");
  g_autofree char *below = g_canonicalize_filename (name, "/"); /* ".." stops at the root */
  g_autofree char *path = g_build_filename (self->folder, below, NULL);
  g_autoptr (GBytes) file = encode (annotation, &self->losses, error);

  return file != NULL && rind_file_make_parents (path, error)
         && rind_file_replace (path, g_bytes_get_data (file, NULL), g_bytes_get_size (file), RIND_FILE_ABSENT, NULL,
                               error);
}

static void
note (RindReport *report, int count, const char *format)
{
  if (count > 0)
    rind_report_message (report, RIND_SEVERITY_NOTE, format, count);
}

static void
note_losses (const RindDataset *dataset, Losses losses, RindReport *report)
{
  note (report, losses.overlapped,
        ngettext ("Masks cannot overlap: %d fruit lost pixels to a fruit in front",
                  "Masks cannot overlap: %d fruit lost pixels to fruit in front", losses.overlapped));
  note (report, losses.vanished,
        ngettext ("%d fruit has no pixel of its own, and is left out",
                  "%d fruit have no pixel of their own, and are left out", losses.vanished));
  note (report, losses.scored,
        ngettext ("Masks hold no scores: %d is left out", "Masks hold no scores: %d are left out", losses.scored));
  note (report, losses.crowds,
        ngettext ("Masks hold no crowds: %d became a single fruit", "Masks hold no crowds: %d became single fruit",
                  losses.crowds));
  note (report, dataset->labels->len > 1 ? (int) dataset->labels->len : 0,
        _("A pixel holds an id, not one of the %d labels. Rind keeps those in a PNG comment, which other programs ignore"));
}

gboolean
rind_masks_write (const RindDataset *dataset, const char *folder, RindReport *report, GError **error)
{
  Writer writer = { .annotations = dataset->annotations, .folder = folder };

  if (!rind_parallel_try (dataset->annotations->len, write_mask, &writer, _("Writing masks"), report, error))
    return FALSE;
  note_losses (dataset, writer.losses, report);
  return TRUE;
}
