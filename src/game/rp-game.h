#pragma once

#include "game/link/rp-game-folder.h"
#include "game/playback/rp-game-playback.h"
#include "game/recording/rp-game-recorder.h"

G_BEGIN_DECLS

/* All that a front needs of the game: where it is, the link to it, recording and playback.
 *
 * Signals: "changed" for the folder, the link or the playback's state; "progress" (double
 * song_time); "saved" (const char *path) and "problem" (const char *message) from recording. */

#define RP_TYPE_GAME (rp_game_get_type ())
G_DECLARE_FINAL_TYPE (RpGame, rp_game, RP, GAME, GObject)

/* `folder` overrides the settings' and may be NULL. Nothing is touched until it is connected. */
RpGame *rp_game_new (RpGameSettings *settings, const char *folder);

RpGameSettings *rp_game_get_settings (RpGame *self);
char *rp_game_find_folder (RpGame *self, GError **error);

/* Brings the installed hook up to date, takes the link and starts to collect recordings. */
gboolean rp_game_connect (RpGame *self, GError **error);
void rp_game_disconnect (RpGame *self);
/* Both NULL until it is connected. */
RpGameLink *rp_game_get_link (RpGame *self);
RpGameRecorder *rp_game_get_recorder (RpGame *self);
/* The link's state in a sentence, and under it whatever the hook could not find in the game. */
char *rp_game_dup_link_state (RpGame *self);

/* Why the hook stays off, in sentences; NULL unless it does. It is known once connected. */
const char *rp_game_get_fault (RpGame *self);

/* Also switches on a hook that stays off. */
gboolean rp_game_install (RpGame *self, GError **error);
gboolean rp_game_uninstall (RpGame *self, GError **error);

/* Stops the playback before. It removes the effects that the settings name. */
gboolean rp_game_play (RpGame *self, RpOpenedRun *opened, RpPlayOptions options, GError **error);
/* The same for a render, which has the game to itself until it is ended. It is not the latest
 * playback, and its effects are its own. */
RpGamePlayback *rp_game_begin_render (RpGame *self, RpOpenedRun *opened, RpPlayOptions options,
                                      GError **error);
void rp_game_end_render (RpGame *self);
/* Whether either waits for the game to be started. */
gboolean rp_game_is_awaited (RpGame *self);
/* The latest, or NULL. */
RpGamePlayback *rp_game_get_playback (RpGame *self);

G_END_DECLS
