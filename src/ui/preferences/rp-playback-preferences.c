#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-ui-util.h"
#include "util/rp-file.h"

struct _RpPlaybackPreferences
{
  AdwPreferencesPage parent_instance;
};

G_DEFINE_FINAL_TYPE (RpPlaybackPreferences, rp_playback_preferences, ADW_TYPE_PREFERENCES_PAGE)

static void
show_backups_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_autofree char *folder = rp_game_dup_backup_folder ();
  g_autoptr (GError) error = NULL;

  if (rp_file_make_directory (folder, &error))
    rp_show_in_folder (widget, folder);
  else
    rp_show_error (widget, _ ("Cannot Open This Folder"), error->message);
}

static void
rp_playback_preferences_class_init (RpPlaybackPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
    widget_class, RP_RESOURCE ("preferences/rp-playback-preferences.ui"));
  gtk_widget_class_install_action (widget_class, "playback.show-backups", NULL,
                                   show_backups_action);
}

static void
rp_playback_preferences_init (RpPlaybackPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
