#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "app/settings/rp-settings.h"
#include "ui/common/rp-dialogs.h"
#include "ui/edit/rp-effects-page.h"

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
  gtk_actionable_set_action_name (GTK_ACTIONABLE (rp_effects_page_use_for_game (page)),
                                  "settings.save-stripped");
  g_signal_connect (page, "changed", G_CALLBACK (effects_changed_cb), NULL);

  return ADW_PREFERENCES_PAGE (page);
}

void
rp_preferences_present (GtkWidget *asker, RpGame *game)
{
  g_autoptr (GSimpleActionGroup) actions = rp_settings_create_actions ();
  AdwPreferencesPage *pages[] = { rp_game_preferences_new (game),
                                  g_object_new (RP_TYPE_RECORDING_PREFERENCES, NULL),
                                  g_object_new (RP_TYPE_PLAYBACK_PREFERENCES, NULL),
                                  g_object_new (RP_TYPE_VIDEO_PREFERENCES, NULL),
                                  make_effects_page (game),
                                  g_object_new (RP_TYPE_GENERAL_PREFERENCES, NULL) };

  for (guint i = 0; i < G_N_ELEMENTS (pages); i++)
    gtk_widget_insert_action_group (GTK_WIDGET (pages[i]), "settings", G_ACTION_GROUP (actions));
  rp_show_preferences (asker, pages, G_N_ELEMENTS (pages));
}
