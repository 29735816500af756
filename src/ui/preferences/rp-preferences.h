#pragma once

#include <adwaita.h>

#include "game/rp-game.h"

void rp_preferences_present (GtkWidget *asker, RpGame *game);

/* Those of its pages that have code of their own. */

#define RP_TYPE_GENERAL_PREFERENCES (rp_general_preferences_get_type ())
G_DECLARE_FINAL_TYPE (RpGeneralPreferences, rp_general_preferences, RP, GENERAL_PREFERENCES,
                      AdwPreferencesPage)

#define RP_TYPE_GAME_PREFERENCES (rp_game_preferences_get_type ())
G_DECLARE_FINAL_TYPE (RpGamePreferences, rp_game_preferences, RP, GAME_PREFERENCES,
                      AdwPreferencesPage)

#define RP_TYPE_RECORDING_PREFERENCES (rp_recording_preferences_get_type ())
G_DECLARE_FINAL_TYPE (RpRecordingPreferences, rp_recording_preferences, RP, RECORDING_PREFERENCES,
                      AdwPreferencesPage)

AdwPreferencesPage *rp_game_preferences_new (RpGame *game);
