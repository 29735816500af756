#include "ui/video/rp-source-list.h"

#include "ui/common/rp-ui-util.h"

struct _RpSourceList
{
  AdwBin parent_instance;

  GtkListBox *list;
  GPtrArray *paths; /* ends with NULL */
  guint selected;
};

G_DEFINE_FINAL_TYPE (RpSourceList, rp_source_list, ADW_TYPE_BIN)

static guint changed_signal;

static void
select_source (RpSourceList *self, guint index)
{
  GtkWidget *widget = GTK_WIDGET (self);

  self->selected = index;
  gtk_widget_action_set_enabled (widget, "sources.up", index > 0);
  gtk_widget_action_set_enabled (widget, "sources.down", index + 1 < self->paths->len);
  gtk_widget_action_set_enabled (widget, "sources.remove", self->paths->len > 0);
  g_signal_emit (self, changed_signal, 0);
}

static void
selected_cb (RpSourceList *self, GtkListBoxRow *row)
{
  if (row != NULL)
    select_source (self, gtk_list_box_row_get_index (row));
}

static void
show_paths (RpSourceList *self, guint selected)
{
  gtk_list_box_unselect_all (self->list);
  rp_list_box_clear (self->list);
  for (guint i = 0; i < self->paths->len; i++)
    {
      g_autofree char *name = g_filename_display_basename (self->paths->pdata[i]);
      g_autofree char *title = g_strdup_printf ("%u. %s", i + 1, name);

      rp_list_box_add_row (self->list, title, NULL, NULL, NULL);
    }

  gtk_widget_set_visible (GTK_WIDGET (self->list), self->paths->len > 0);
  if (self->paths->len > 0)
    gtk_list_box_select_row (self->list, gtk_list_box_get_row_at_index (
                                           self->list, (int) MIN (selected, self->paths->len - 1)));
  else
    select_source (self, 0);
}

void
rp_source_list_add (RpSourceList *self, const char *path)
{
  g_ptr_array_add (self->paths, g_strdup (path));
  show_paths (self, self->paths->len - 1);
}

void
rp_source_list_clear (RpSourceList *self)
{
  g_ptr_array_set_size (self->paths, 0);
  show_paths (self, 0);
}

const char *const *
rp_source_list_get_paths (RpSourceList *self)
{
  return (const char *const *) self->paths->pdata;
}

const char *
rp_source_list_get_selected (RpSourceList *self)
{
  return self->paths->pdata[self->selected];
}

static void
move_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpSourceList *self = RP_SOURCE_LIST (widget);
  guint place = g_str_equal (name, "sources.up") ? self->selected - 1 : self->selected + 1;

  g_ptr_array_insert (self->paths, (int) place,
                      g_ptr_array_steal_index (self->paths, self->selected));
  show_paths (self, place);
}

static void
remove_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpSourceList *self = RP_SOURCE_LIST (widget);

  g_ptr_array_remove_index (self->paths, self->selected);
  show_paths (self, self->selected);
}

static void
rp_source_list_finalize (GObject *object)
{
  g_ptr_array_unref (RP_SOURCE_LIST (object)->paths);

  G_OBJECT_CLASS (rp_source_list_parent_class)->finalize (object);
}

static void
rp_source_list_class_init (RpSourceListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = rp_source_list_finalize;
  changed_signal = g_signal_new ("changed", RP_TYPE_SOURCE_LIST, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-source-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpSourceList, list);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
  gtk_widget_class_install_action (widget_class, "sources.up", NULL, move_action);
  gtk_widget_class_install_action (widget_class, "sources.down", NULL, move_action);
  gtk_widget_class_install_action (widget_class, "sources.remove", NULL, remove_action);
}

static void
rp_source_list_init (RpSourceList *self)
{
  self->paths = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  gtk_widget_init_template (GTK_WIDGET (self));
  show_paths (self, 0);
}
