/* A table of text as a card of labels. */
#pragma once

#include <gtk/gtk.h>

#include "app/evaluate/rind-tables.h"

#define RIND_TYPE_TABLE_VIEW (rind_table_view_get_type ())
G_DECLARE_FINAL_TYPE (RindTableView, rind_table_view, RIND, TABLE_VIEW, GtkBox)

GtkWidget *rind_table_view_new (const RindTable *table);
