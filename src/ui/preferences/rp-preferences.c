#include "ui/preferences/rp-preferences.h"

#include <glib/gi18n.h>

#include "ui/common/rp-dialogs.h"
#include "ui/edit/rp-effects-page.h"

static void
effects_changed_cb (RpEffectsPage *page, RpGameSettings *settings)
{
  RpStripOptions options = rp_effects_page_get_options (page);
  g_autofree char *text = rp_strip_options_to_string (&options);

  g_object_set (settings, "effects", text, NULL);
}

static AdwPreferencesPage *
make_effects_page (RpGameSettings *settings)
{
  RpEffectsPage *page = g_object_new (RP_TYPE_EFFECTS_PAGE, NULL);
  RpStripOptions options;

  rp_strip_options_parse (&options, rp_game_settings_get (settings)->effects, NULL);
  rp_effects_page_set_options (page, &options);
  rp_bind_switch (settings, "save-stripped", rp_effects_page_use_for_game (page));
  g_signal_connect_object (page, "changed", G_CALLBACK (effects_changed_cb), settings, 0);

  return ADW_PREFERENCES_PAGE (page);
}

void
rp_preferences_present (GtkWidget *asker, RpGame *game, RpVideoSettings *video)
{
  RpGameSettings *settings = rp_game_get_settings (game);
  AdwPreferencesPage *pages[] = {
    rp_game_preferences_new (game),         rp_recording_preferences_new (settings),
    rp_playback_preferences_new (settings), rp_video_preferences_new (video),
    make_effects_page (settings),           g_object_new (RP_TYPE_GENERAL_PREFERENCES, NULL)
  };

  rp_show_preferences (asker, pages, G_N_ELEMENTS (pages));
}
