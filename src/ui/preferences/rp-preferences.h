#pragma once

#include <adwaita.h>

#include "game/rp-game.h"
#include "ui/common/rp-video-settings.h"

G_BEGIN_DECLS

void rp_preferences_present (GtkWidget *asker, RpGame *game, RpVideoSettings *video);

/* Its pages. */

#define RP_TYPE_GENERAL_PAGE (rp_general_page_get_type ())
G_DECLARE_FINAL_TYPE (RpGeneralPage, rp_general_page, RP, GENERAL_PAGE, AdwPreferencesPage)

#define RP_TYPE_GAME_PAGE (rp_game_page_get_type ())
G_DECLARE_FINAL_TYPE (RpGamePage, rp_game_page, RP, GAME_PAGE, AdwPreferencesPage)

#define RP_TYPE_RECORDING_PAGE (rp_recording_page_get_type ())
G_DECLARE_FINAL_TYPE (RpRecordingPage, rp_recording_page, RP, RECORDING_PAGE, AdwPreferencesPage)

#define RP_TYPE_PLAYBACK_PAGE (rp_playback_page_get_type ())
G_DECLARE_FINAL_TYPE (RpPlaybackPage, rp_playback_page, RP, PLAYBACK_PAGE, AdwPreferencesPage)

#define RP_TYPE_VIDEO_PAGE (rp_video_page_get_type ())
G_DECLARE_FINAL_TYPE (RpVideoPage, rp_video_page, RP, VIDEO_PAGE, AdwPreferencesPage)

AdwPreferencesPage *rp_game_page_new (RpGame *game);
AdwPreferencesPage *rp_recording_page_new (RpGameSettings *settings);
AdwPreferencesPage *rp_playback_page_new (RpGameSettings *settings);

AdwPreferencesPage *rp_video_page_new (RpVideoSettings *settings);

static inline void
rp_bind_switch (RpGameSettings *settings, const char *name, GtkSwitch *toggle)
{
  g_object_bind_property (settings, name, toggle, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
}

G_END_DECLS
