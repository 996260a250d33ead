/* Where the parts of a plot go in an area of some size. */
#pragma once

#include "app/figures/rind-plot.h"

#define RIND_PLOT_GAP 6
#define RIND_PLOT_SWATCH 18 /* the width of a series' sample in the legend */

/* An axis's range, with round ticks. */
typedef struct
{
  double least, most, step;
  int decimals;
} RindTicks;

/* Bars whose names would not fit side by side lie on their sides: then x runs down and y to the right. */
typedef struct
{
  RindBox area; /* of the data */
  RindTicks x, y;
  gboolean is_sideways;
  double legend_top;
  double name_room; /* between the area and the far edge of the categories' names */
} RindPlotFrame;

RindPlotFrame rind_plot_get_frame (const RindPlot *plot, int width, int height);
RindPoint rind_plot_frame_place (const RindPlotFrame *self, double x, double y);

/* The entries of a plot's legend, which flow in rows. Start with the plot and the width. */
typedef struct
{
  const RindPlot *plot;
  double width;
  guint n_read;
  const RindSeries *series;
  RindBox box; /* from the legend's top left corner */
} RindLegendReader;

gboolean rind_legend_reader_next (RindLegendReader *self);
