/* Keeps one check box for each flag in view. */
#include "ui/window/rind-flag-list.h"

struct _RindFlagList
{
  GtkBox parent_instance;
  GtkBox *boxes;
  GPtrArray *added; /* interned names */
};

G_DEFINE_FINAL_TYPE (RindFlagList, rind_flag_list, GTK_TYPE_BOX)

static void
on_toggled (GtkCheckButton *box, RindFlagList *self)
{
  g_signal_emit_by_name (self, "set", gtk_check_button_get_label (box), gtk_check_button_get_active (box));
}

static void
add_once (GPtrArray *names, const char *name)
{
  name = g_intern_string (name);
  if (!g_ptr_array_find (names, name, NULL))
    g_ptr_array_add (names, (gpointer) name);
}

static void
on_added (RindFlagList *self, GtkEditable *entry)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (entry)));

  gtk_editable_set_text (entry, "");
  if (*name == '\0')
    return;
  add_once (self->added, name);
  g_signal_emit_by_name (self, "set", name, TRUE);
}

static GPtrArray *
dup_names (RindFlagList *self, GHashTable *flags, const char *const *offered)
{
  GPtrArray *names = g_ptr_array_new ();
  g_autoptr (GList) present = flags != NULL ? g_list_sort (g_hash_table_get_keys (flags), (GCompareFunc) strcmp) : NULL;

  for (; *offered != NULL; offered++)
    add_once (names, *offered);
  for (guint i = 0; i < self->added->len; i++)
    add_once (names, self->added->pdata[i]);
  for (GList *link = present; link != NULL; link = link->next)
    add_once (names, link->data);
  return names;
}

/* Boxes are reused, so that the one being clicked keeps the focus. */
void
rind_flag_list_show (RindFlagList *self, GHashTable *flags, const char *const *offered)
{
  g_autoptr (GPtrArray) names = dup_names (self, flags, offered);
  GtkWidget *box = gtk_widget_get_first_child (GTK_WIDGET (self->boxes));

  for (guint i = 0; i < names->len; i++, box = gtk_widget_get_next_sibling (box))
    {
      gboolean is_set = flags != NULL && g_hash_table_lookup (flags, names->pdata[i]) != NULL;

      if (box == NULL)
        {
          box = g_object_new (GTK_TYPE_CHECK_BUTTON, "focus-on-click", FALSE, NULL);
          g_signal_connect (box, "toggled", G_CALLBACK (on_toggled), self);
          gtk_box_append (self->boxes, box);
        }
      g_signal_handlers_block_by_func (box, on_toggled, self);
      g_object_set (box, "label", names->pdata[i], "active", is_set, "visible", TRUE, NULL);
      g_signal_handlers_unblock_by_func (box, on_toggled, self);
    }
  for (; box != NULL; box = gtk_widget_get_next_sibling (box))
    gtk_widget_hide (box);
}

static void
rind_flag_list_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), RIND_TYPE_FLAG_LIST);
  g_clear_pointer (&RIND_FLAG_LIST (object)->added, g_ptr_array_unref);
  G_OBJECT_CLASS (rind_flag_list_parent_class)->dispose (object);
}

static void
rind_flag_list_class_init (RindFlagListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  G_OBJECT_CLASS (class)->dispose = rind_flag_list_dispose;
  g_signal_new ("set", G_TYPE_FROM_CLASS (class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2, G_TYPE_STRING,
                G_TYPE_BOOLEAN);

  gtk_widget_class_set_template_from_resource (widget_class, "/org/rind/Rind/rind-flag-list.ui");
  gtk_widget_class_bind_template_child (widget_class, RindFlagList, boxes);
  gtk_widget_class_bind_template_callback (widget_class, on_added);
}

static void
rind_flag_list_init (RindFlagList *self)
{
  self->added = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
