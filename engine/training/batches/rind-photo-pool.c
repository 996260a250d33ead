/* A window that slides over the shuffled photos. Each place in it has a fixed slot, so nothing needs evicting. */
#include "engine/training/batches/rind-photo-pool.h"

/* The steps that are prepared at the same time see slightly different windows. */
#define N_SLOTS (RIND_POOL_SIZE + 32)

typedef struct
{
  GMutex mutex;
  gboolean is_loaded;
  guint index;
  RindSpecimen *photo;
} Slot;

struct _RindPhotoPool
{
  RindPhotoSource source;
  guint *order;
  Slot slots[N_SLOTS];
};

RindPhotoPool *
rind_photo_pool_new (RindPhotoSource source, guint32 seed)
{
  RindPhotoPool *self = g_new0 (RindPhotoPool, 1);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  self->source = source;
  self->order = g_new0 (guint, source.n_photos);
  for (guint i = 0; i < source.n_photos; i++)
    {
      guint other = g_rand_int_range (random, 0, i + 1);

      self->order[i] = self->order[other];
      self->order[other] = i;
    }
  for (int i = 0; i < N_SLOTS; i++)
    g_mutex_init (&self->slots[i].mutex);
  return self;
}

void
rind_photo_pool_free (RindPhotoPool *self)
{
  for (int i = 0; i < N_SLOTS; i++)
    {
      g_mutex_clear (&self->slots[i].mutex);
      g_clear_pointer (&self->slots[i].photo, rind_specimen_unref);
    }
  g_free (self->order);
  g_free (self);
}

static RindSpecimen *
dup_photo (RindPhotoPool *self, gint64 place)
{
  guint index = self->order[place % self->source.n_photos];
  Slot *slot = &self->slots[place % N_SLOTS];
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&slot->mutex);

  if (!slot->is_loaded || slot->index != index)
    {
      g_clear_pointer (&slot->photo, rind_specimen_unref);
      slot->photo = self->source.load (index, self->source.user_data);
      slot->index = index;
      slot->is_loaded = TRUE;
    }
  return slot->photo != NULL ? rind_specimen_ref (slot->photo) : NULL;
}

RindSpecimen *
rind_photo_pool_draw (RindPhotoPool *self, gint64 step, GRand *random)
{
  int n_seen = MIN (self->source.n_photos, RIND_POOL_SIZE), drawn = g_rand_int_range (random, 0, n_seen);
  gint64 first = self->source.n_photos > RIND_POOL_SIZE ? step : 0;
  RindSpecimen *photo = NULL;

  for (int i = 0; i < n_seen && photo == NULL; i++)
    photo = dup_photo (self, first + (drawn + i) % n_seen);
  return photo;
}
