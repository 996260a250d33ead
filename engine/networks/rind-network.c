/* Finds a model's network, and checks the model against it. */
#include "engine/networks/rind-network.h"

#include <glib/gi18n.h>

static const RindNetwork *const networks[] = { &rind_green_fruit, &rind_strawsnake };

static gboolean
check_weights (const RindNetwork *self, RindModel *model, GError **error)
{
  g_autoptr (RindGraph) graph = rind_graph_new (model, RIND_FLOAT32);
  RindScope scope = rind_graph_get_scope (graph);
  RindTensor *pixels = rind_input (rind_enter (scope, "pixels"), (RindDims){ 1, 32, 32, 3 }, RIND_UINT8);
  RindDims prompt_dims = { 1, 1, 1, self->detects_boxes ? 4 : 2 };
  RindEncoding encoding = self->encode (scope, pixels, g_strv_length (model->labels));

  self->outline (scope, encoding.maps, rind_input (rind_enter (scope, "prompts"), prompt_dims, RIND_FLOAT32));
  return rind_graph_check (graph, error);
}

const RindNetwork *
rind_network_for_model (RindModel *model, GError **error)
{
  for (gsize i = 0; i < G_N_ELEMENTS (networks); i++)
    if (g_str_equal (networks[i]->architecture, model->architecture))
      return check_weights (networks[i], model, error) ? networks[i] : NULL;

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
               _("its architecture, “%.64s”, is not green-fruit or strawsnake"), model->architecture);
  return NULL;
}

void
rind_network_add_snakes (const RindNetwork *self, RindScope scope, RindTensor *features, RindOutlining *outlining)
{
  for (int snake = 0; snake < self->n_snakes; snake++)
    {
      RindDeformation step = self->deform (scope, snake, features, outlining->stages[outlining->n_stages - 1], NULL);

      outlining->stages[outlining->n_stages++] = step.contour;
      outlining->errors = step.errors;
    }
}
