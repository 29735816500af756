#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "ui/common/rp-dialogs.h"
#include "ui/common/rp-folder-row.h"
#include "ui/common/rp-ui-util.h"
#include "ui/edit/rp-effects-page.h"
#include "util/rp-file.h"

static void
effects_changed_cb (RpEffectsPage *page)
{
  g_autoptr (GSettings) settings = rp_settings_dup ();
  RpStripOptions options = rp_effects_page_get_options (page);
  g_autofree char *text = rp_strip_options_to_string (&options);

  g_settings_set_string (settings, "effects", text);
}

static AdwPreferencesPage *
make_effects_page (RpGame *game)
{
  RpEffectsPage *page = g_object_new (RP_TYPE_EFFECTS_PAGE, NULL);

  rp_effects_page_set_options (page, &rp_game_get_options (game)->removed);
  rp_effects_page_use_for_game (page);
  g_signal_connect (page, "changed", G_CALLBACK (effects_changed_cb), NULL);

  return ADW_PREFERENCES_PAGE (page);
}

static void
show_backups_cb (GtkWidget *page)
{
  g_autofree char *folder = rp_game_dup_backup_folder ();
  g_autoptr (GError) error = NULL;

  if (rp_file_make_directory (folder, &error))
    rp_show_in_folder (page, folder);
  else
    rp_show_error (page, _ ("Cannot Open This Folder"), error->message);
}

static AdwPreferencesPage *
load_page (const char *resource)
{
  g_autoptr (GtkBuilder) builder = NULL;

  g_type_ensure (RP_TYPE_FOLDER_ROW);
  builder = gtk_builder_new_from_resource (resource);
  return ADW_PREFERENCES_PAGE (g_object_ref (gtk_builder_get_object (builder, "page")));
}

static AdwPreferencesPage *
make_bare_page (guint position, RpGame *game)
{
  switch (position)
    {
    case 0:
      return g_object_ref_sink (rp_game_preferences_new (game));
    case 1:
      return g_object_ref_sink (g_object_new (RP_TYPE_RECORDING_PREFERENCES, NULL));
    case 2:
      return load_page (RP_RESOURCE ("preferences/rp-playback-preferences.ui"));
    case 3:
      return load_page (RP_RESOURCE ("preferences/rp-video-preferences.ui"));
    case 4:
      return g_object_ref_sink (make_effects_page (game));
    case 5:
      return g_object_ref_sink (g_object_new (RP_TYPE_GENERAL_PREFERENCES, NULL));
    default:
      return NULL;
    }
}

static AdwPreferencesPage *
make_page (guint position, gpointer game)
{
  AdwPreferencesPage *page = make_bare_page (position, game);
  g_autoptr (GSimpleAction) show_backups = NULL;
  g_autoptr (GSimpleActionGroup) actions = NULL;

  if (page == NULL)
    return NULL;

  actions = rp_settings_create_actions ();
  show_backups = g_simple_action_new ("show-backups", NULL);
  g_signal_connect_object (show_backups, "activate", G_CALLBACK (show_backups_cb), page,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (actions), G_ACTION (show_backups));
  gtk_widget_insert_action_group (GTK_WIDGET (page), "settings", G_ACTION_GROUP (actions));
  return page;
}

void
rp_preferences_present (GtkWidget *asker, RpGame *game)
{
  rp_show_preferences (asker, make_page, game);
}
