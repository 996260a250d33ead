/* A pool of threads that leaves one core to the window. */
#include "app/inspect/rind-crop-queue.h"

#include "app/figures/rind-crop.h"

typedef struct
{
  RindCrop *crop;
  int n_contenders, scale;
} Order;

static void
order_free (gpointer data)
{
  rind_crop_free (((Order *) data)->crop);
  g_free (data);
}

static void
render (gpointer data, gpointer user_data)
{
  g_autoptr (GTask) task = data;
  const Order *order = g_task_get_task_data (task);

  if (g_task_return_error_if_cancelled (task))
    return;

  GPtrArray *pictures = g_ptr_array_new_with_free_func ((GDestroyNotify) cairo_surface_destroy);

  /* The evaluation has named the photos that cannot be read. Their outlines show on grey. */
  rind_crop_load (order->crop, g_task_get_cancellable (task), NULL);
  for (int contender = 0; contender < order->n_contenders; contender++)
    g_ptr_array_add (pictures, rind_crop_render (order->crop, order->scale, contender));
  g_task_return_pointer (task, pictures, (GDestroyNotify) g_ptr_array_unref);
}

void
rind_spot_render_async (RindSpot spot, const RindEvaluation *evaluation, int side, int scale, GCancellable *cancellable,
                        GAsyncReadyCallback callback, gpointer user_data)
{
  static GThreadPool *pool;
  GTask *task = g_task_new (NULL, cancellable, callback, user_data);
  Order order = { rind_crop_new (evaluation, spot.photo, spot.bounds, side * scale), evaluation->n_contenders, scale };

  if (pool == NULL)
    pool = g_thread_pool_new (render, NULL, MAX (1, g_get_num_processors () - 1), FALSE, NULL);
  g_task_set_task_data (task, g_memdup2 (&order, sizeof order), order_free);
  g_thread_pool_push (pool, task, NULL);
}

GPtrArray *
rind_spot_render_finish (GAsyncResult *result)
{
  return g_task_propagate_pointer (G_TASK (result), NULL);
}
