#include "ui/common/rp-folder-row.h"

#include <glib/gi18n.h>

#include "app/video/rp-video-choices.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpFolderRow
{
  AdwActionRow parent_instance;
};

G_DEFINE_FINAL_TYPE (RpFolderRow, rp_folder_row, ADW_TYPE_ACTION_ROW)

static gboolean
show_folder (GValue *value, GVariant *unused, gpointer settings)
{
  g_autofree char *folder = rp_video_choices_dup_folder (settings);

  g_value_take_string (value, rp_path_dup_display (folder));
  return TRUE;
}

void
rp_video_folder_bind (gpointer widget, const char *property)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  g_settings_bind_with_mapping (settings, "video-folder", widget, property,
                                G_SETTINGS_BIND_GET | G_SETTINGS_BIND_NO_SENSITIVITY, show_folder,
                                NULL, settings, NULL);
}

static void
set_folder (GtkWidget *widget, const char *path)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();

  rp_settings_set_path (settings, "video-folder", path);
}

void
rp_video_folder_choose_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_folder (widget, _ ("Folder for the Results"), set_folder);
}

static void
rp_folder_row_class_init (RpFolderRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("common/rp-folder-row.ui"));
  gtk_widget_class_install_action (widget_class, "folder.choose", NULL,
                                   rp_video_folder_choose_action);
}

static void
rp_folder_row_init (RpFolderRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  rp_video_folder_bind (self, "subtitle");
}
