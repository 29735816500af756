#include "ui/common/rp-folder-row.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"

struct _RpFolderRow
{
  AdwActionRow parent_instance;

  RpVideoSettings *settings;
};

G_DEFINE_FINAL_TYPE (RpFolderRow, rp_folder_row, ADW_TYPE_ACTION_ROW)

static void
show_folder (RpFolderRow *self)
{
  g_autofree char *name = rp_path_dup_display (rp_video_settings_get_folder (self->settings));

  adw_action_row_set_subtitle (ADW_ACTION_ROW (self), name);
}

static void
set_folder (GtkWidget *widget, const char *path)
{
  rp_video_settings_set_folder (RP_FOLDER_ROW (widget)->settings, path);
  show_folder (RP_FOLDER_ROW (widget));
}

static void
choose_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  rp_choose_file (
    widget, &(RpFileRequest){ .mode = RP_CHOOSE_FOLDER, .title = _ ("Folder for the Results") },
    set_folder);
}

static void
rp_folder_row_dispose (GObject *object)
{
  g_clear_object (&RP_FOLDER_ROW (object)->settings);

  G_OBJECT_CLASS (rp_folder_row_parent_class)->dispose (object);
}

static void
rp_folder_row_class_init (RpFolderRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = rp_folder_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RP_RESOURCE ("common/rp-folder-row.ui"));
  gtk_widget_class_install_action (widget_class, "folder.choose", NULL, choose_action);
}

static void
rp_folder_row_init (RpFolderRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
rp_folder_row_set_settings (RpFolderRow *self, RpVideoSettings *settings)
{
  g_set_object (&self->settings, settings);
  show_folder (self);
}
