/* Lays a table's cells out in a grid, which scrolls sideways if it must. */
#include "ui/inspector/rind-table-view.h"

#define MOST_ROWS 100 /* a row for each of a thousand labels would stall the window */

struct _RindTableView
{
  GtkBox parent_instance;
  GtkLabel *title;
  GtkGrid *grid;
  GtkWidget *rest;
};

G_DEFINE_FINAL_TYPE (RindTableView, rind_table_view, GTK_TYPE_BOX)

static GtkWidget *
new_cell (const char *text, int row, int column)
{
  GtkAccessibleRole heading = row == 0 ? GTK_ACCESSIBLE_ROLE_COLUMN_HEADER : GTK_ACCESSIBLE_ROLE_ROW_HEADER;
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", column > 0 ? 1.0 : 0.0, "hexpand", column == 0,
                    "accessible-role", row > 0 && column > 0 ? GTK_ACCESSIBLE_ROLE_CELL : heading, NULL);

  gtk_widget_add_css_class (label, row == 0 ? "dim-label" : "numeric");
  return label;
}

GtkWidget *
rind_table_view_new (const RindTable *table)
{
  RindTableView *self = g_object_new (RIND_TYPE_TABLE_VIEW, NULL);
  int n_rows = table->cells->len / table->n_columns;

  gtk_label_set_text (self->title, table->title);
  gtk_widget_set_visible (self->rest, n_rows > MOST_ROWS);
  for (int row = 0; row < MIN (n_rows, MOST_ROWS); row++)
    for (int column = 0; column < table->n_columns; column++)
      gtk_grid_attach (self->grid, new_cell (table->cells->pdata[row * table->n_columns + column], row, column), column,
                       row, 1, 1);
  return GTK_WIDGET (self);
}

static void
rind_table_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RIND_TYPE_TABLE_VIEW);
  G_OBJECT_CLASS (rind_table_view_parent_class)->dispose (object);
}

static void
rind_table_view_class_init (RindTableViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = rind_table_view_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/rind/Rind/inspector/rind-table-view.ui");
  gtk_widget_class_bind_template_child (widget_class, RindTableView, title);
  gtk_widget_class_bind_template_child (widget_class, RindTableView, grid);
  gtk_widget_class_bind_template_child (widget_class, RindTableView, rest);
}

static void
rind_table_view_init (RindTableView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
