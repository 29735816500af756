#include "ui/video/rp-layout-row.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "app/video/rp-layouts.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpLayoutRow
{
  AdwComboRow parent_instance;

  GtkStringList *names;

  GSettings *settings;
  GStrv listed;
  gboolean is_showing; /* so that a change of the selection is not the user's */
};

G_DEFINE_FINAL_TYPE (RpLayoutRow, rp_layout_row, ADW_TYPE_COMBO_ROW)

static guint edit_signal;

/* The chosen layout stays in the list even if its file is gone. */
static GStrv
dup_names (const char *chosen)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  g_auto (GStrv) names = rp_layouts_dup_names ();

  g_strv_builder_addv (all, (const char **) names);
  if (!g_strv_contains ((const char **) names, chosen))
    g_strv_builder_add (all, chosen);
  return g_strv_builder_end (all);
}

static void
show_chosen (RpLayoutRow *self)
{
  RpLayout chosen = rp_layouts_get_chosen (self->settings);
  g_auto (GStrv) names = dup_names (chosen.name);

  self->is_showing = TRUE;
  if (!g_strv_equal ((const char **) names, (const char **) self->listed))
    {
      gtk_string_list_splice (self->names, 0, g_strv_length (self->listed), (const char **) names);
      g_strfreev (self->listed);
      self->listed = g_steal_pointer (&names);
    }

  for (guint i = 0; self->listed[i] != NULL; i++)
    if (g_str_equal (self->listed[i], chosen.name))
      adw_combo_row_set_selected (ADW_COMBO_ROW (self), i);

  self->is_showing = FALSE;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "layouts.trash",
                                 rp_layouts_is_own (chosen.name));
}

/* `layout` is of use only without an error. */
static void
choose (RpLayoutRow *self, const RpLayout *layout, const GError *error)
{
  if (error != NULL)
    rp_show_error (GTK_WIDGET (self), _ ("Cannot Open the Layout"), error->message);
  else
    rp_layouts_choose (self->settings, layout);

  show_chosen (self);
}

static void
selected_cb (RpLayoutRow *self)
{
  const char *name =
    gtk_string_list_get_string (self->names, adw_combo_row_get_selected (ADW_COMBO_ROW (self)));
  g_autoptr (GError) error = NULL;
  RpLayout layout;

  if (self->is_showing || self->settings == NULL || name == NULL
      || g_str_equal (name, rp_layouts_get_chosen (self->settings).name))
    return;

  rp_layouts_find (&layout, name, &error);
  choose (self, &layout, error);
}

static void
edit_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_signal_emit (widget, edit_signal, 0);
}

static void
import_from (GtkWidget *widget, const char *path)
{
  g_autoptr (GError) error = NULL;
  RpLayout layout;

  rp_layouts_import (&layout, path, &error);
  choose (RP_LAYOUT_ROW (widget), &layout, error);
}

static void
import_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (
    widget,
    &(RpFileRequest){ RP_CHOOSE_FILE, _ ("Import a Layout"), _ ("Layouts"), { "json" }, NULL },
    import_from);
}

static void
trash_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  RpLayoutRow *self = RP_LAYOUT_ROW (widget);
  g_autoptr (GError) error = NULL;

  if (rp_layouts_trash (rp_layouts_get_chosen (self->settings).name, &error))
    choose (self, &(RpLayout){ 0 }, NULL);
  else
    rp_show_error (widget, _ ("Cannot Move to the Trash"), error->message);
}

static void
rp_layout_row_dispose (GObject *object)
{
  RpLayoutRow *self = RP_LAYOUT_ROW (object);

  if (self->settings != NULL)
    g_signal_handlers_disconnect_by_data (self->settings, self);
  g_clear_object (&self->settings);
  g_clear_pointer (&self->listed, g_strfreev);

  G_OBJECT_CLASS (rp_layout_row_parent_class)->dispose (object);
}

static void
rp_layout_row_class_init (RpLayoutRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_layout_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("video/rp-layout-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, RpLayoutRow, names);
  gtk_widget_class_install_action (widget_class, "layouts.edit", NULL, edit_action);
  gtk_widget_class_install_action (widget_class, "layouts.import", NULL, import_action);
  gtk_widget_class_install_action (widget_class, "layouts.trash", NULL, trash_action);

  edit_signal = g_signal_new ("edit", RP_TYPE_LAYOUT_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
}

static void
rp_layout_row_init (RpLayoutRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->settings = rp_settings_dup ();
  self->listed = g_new0 (char *, 1);
  show_chosen (self);

  g_signal_connect (self, "notify::selected", G_CALLBACK (selected_cb), NULL);
  g_signal_connect_swapped (self->settings, "changed::" RP_LAYOUT_SETTING, G_CALLBACK (show_chosen),
                            self);
}
