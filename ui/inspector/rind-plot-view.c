/* A clear button lies over each category, which gives it the focus, a tooltip and a voice. */
#include "ui/inspector/rind-plot-view.h"

#include "app/rind-signal.h"

struct _RindPlotView
{
  GtkWidget parent_instance;
  RindPlot *plot;
  int chosen;
  GPtrArray *buttons;
};

G_DEFINE_FINAL_TYPE (RindPlotView, rind_plot_view, GTK_TYPE_WIDGET)

static guint chosen_signal;

static int
get_id (RindPlotView *self, guint index)
{
  return g_array_index (self->plot->categories, RindCategory, index).id;
}

static void
on_clicked (GtkButton *button, RindPlotView *self)
{
  guint index;

  g_ptr_array_find (self->buttons, button, &index);
  g_signal_emit (self, chosen_signal, 0,
                 get_id (self, index) != self->chosen ? get_id (self, index) : RIND_NO_CATEGORY);
}

/* Buttons are reused, so that the one just pressed keeps the focus. */
static void
keep_buttons (RindPlotView *self, guint n_buttons)
{
  g_ptr_array_set_size (self->buttons, MIN (self->buttons->len, n_buttons));
  while (self->buttons->len < n_buttons)
    {
      GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, NULL);

      g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), self);
      gtk_widget_set_parent (button, GTK_WIDGET (self));
      g_ptr_array_add (self->buttons, button);
    }
}

void
rind_plot_view_show (RindPlotView *self, RindPlot *plot, int chosen)
{
  g_clear_pointer (&self->plot, rind_plot_free);
  self->plot = plot;
  self->chosen = RIND_NO_CATEGORY;
  keep_buttons (self, plot != NULL ? plot->categories->len : 0);
  gtk_widget_set_visible (GTK_WIDGET (self), plot != NULL);
  for (guint i = 0; i < self->buttons->len; i++)
    {
      g_autofree char *text = rind_plot_describe (plot, i);

      if (get_id (self, i) == chosen)
        self->chosen = chosen;
      gtk_widget_set_tooltip_text (self->buttons->pdata[i], text);
      gtk_accessible_update_property (self->buttons->pdata[i], GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
      gtk_accessible_update_state (self->buttons->pdata[i], GTK_ACCESSIBLE_STATE_PRESSED, get_id (self, i) == chosen,
                                   -1);
    }
  if (plot != NULL && plot->title != NULL)
    gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, plot->title, -1);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
rind_plot_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  RindPlotView *self = RIND_PLOT_VIEW (widget);

  for (guint i = 0; i < self->buttons->len; i++)
    {
      RindBox box = rind_plot_locate (self->plot, width, height, i);
      GtkRequisition least;

      gtk_widget_get_preferred_size (self->buttons->pdata[i], &least, NULL);
      gtk_widget_size_allocate (
          self->buttons->pdata[i],
          &(GtkAllocation){ box.x0, box.y0, MAX (least.width, box.x1 - box.x0), MAX (least.height, box.y1 - box.y0) },
          -1);
    }
}

static void
rind_plot_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  RindPlotView *self = RIND_PLOT_VIEW (widget);
  int width = gtk_widget_get_width (widget), height = gtk_widget_get_height (widget);
  g_autoptr (cairo_t) cr = gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (0, 0, width, height));
  GdkRGBA ink;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &ink);
  if (self->plot != NULL)
    rind_plot_draw (self->plot, cr, width, height, (RindColour){ ink.red, ink.green, ink.blue }, self->chosen);
  GTK_WIDGET_CLASS (rind_plot_view_parent_class)->snapshot (widget, snapshot);
}

static void
rind_plot_view_dispose (GObject *object)
{
  g_clear_pointer (&RIND_PLOT_VIEW (object)->buttons, g_ptr_array_unref);
  g_clear_pointer (&RIND_PLOT_VIEW (object)->plot, rind_plot_free);
  G_OBJECT_CLASS (rind_plot_view_parent_class)->dispose (object);
}

static void
rind_plot_view_class_init (RindPlotViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = rind_plot_view_dispose;
  widget_class->size_allocate = rind_plot_view_size_allocate;
  widget_class->snapshot = rind_plot_view_snapshot;
  chosen_signal = rind_signal_new (class, "chosen", G_TYPE_INT);
  gtk_widget_class_set_css_name (widget_class, "plot");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
rind_plot_view_init (RindPlotView *self)
{
  self->buttons = g_ptr_array_new_with_free_func ((GDestroyNotify) gtk_widget_unparent);
}
