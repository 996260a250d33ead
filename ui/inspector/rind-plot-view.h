/* A plot whose bars are buttons.
 *
 * The signal "chosen" (int id) gives a category's id, or RIND_NO_CATEGORY if the chosen one was clicked again. */
#pragma once

#include <gtk/gtk.h>

#include "app/figures/rind-plot.h"

#define RIND_TYPE_PLOT_VIEW (rind_plot_view_get_type ())
G_DECLARE_FINAL_TYPE (RindPlotView, rind_plot_view, RIND, PLOT_VIEW, GtkWidget)

/* Takes PLOT, and hides if that is NULL. CHOSEN is the id of the category to stand out, if it has one such. */
void rind_plot_view_show (RindPlotView *self, RindPlot *plot, int chosen);
