#pragma once

#include "game/link/rp-game-folder.h"
#include "game/playback/rp-game-playback.h"
#include "game/recording/rp-game-recorder.h"

/* The app's side of the game: where it is installed, the link to its hook, recording and playback.
 *
 * Its properties are read-only:
 *   "link-state"       the link's state in sentences, with what the hook did not find in the game
 *   "running"          a game is connected
 *   "incomplete"       the hook lacks a feature in that game
 *   "language"         that game's language as Unity names it, or NULL
 *   "fault"            why the hook stays off, or NULL; known once the link is taken
 *   "collecting"       recordings are being turned into replays
 *   "awaited"          a playback or a render waits for the game to be started
 *   "playback-state"   of the latest playback; RP_PLAYBACK_ENDED if there is none
 *   "playback-active"  that playback has not ended, or the game still shows its level
 *
 * Signals: "progress" (double song_time) from the playback; "saved" (const char *path) and
 * "problem" (const char *message) from recording. */

#define RP_TYPE_GAME (rp_game_get_type ())
G_DECLARE_FINAL_TYPE (RpGame, rp_game, RP, GAME, GObject)

/* It touches no file until it is connected. */
RpGame *rp_game_new (RpGameOptions *options);

/* A change of the folder applies from the next rp_game_connect(). */
void rp_game_set_options (RpGame *self, RpGameOptions *options);
const RpGameOptions *rp_game_get_options (RpGame *self);
/* The effects that the options remove. */
gboolean rp_game_get_removed (RpGame *self, RpStripOptions *removed, GError **error);

char *rp_game_find_folder (RpGame *self, GError **error);
/* The same, but it fails with RP_GAME_ERROR_NOT_INSTALLED if the folder has no hook. */
char *rp_game_find_hook (RpGame *self, GError **error);

/* Brings the installed hook up to date, takes the link and starts to collect recordings. */
gboolean rp_game_connect (RpGame *self, GError **error);
void rp_game_disconnect (RpGame *self);
/* NULL until it is connected. */
RpGameLink *rp_game_get_link (RpGame *self);
/* NULL unless a game is running. */
const RpHookStatus *rp_game_get_status (RpGame *self);

char *rp_game_dup_link_state (RpGame *self);
const char *rp_game_get_fault (RpGame *self);
gboolean rp_game_is_collecting (RpGame *self);
gboolean rp_game_is_awaited (RpGame *self);

/* Also switches on a hook that stays off. */
gboolean rp_game_install (RpGame *self, GError **error);

/* Stops the previous playback, and plays the run without the effects that the options remove. */
gboolean rp_game_play (RpGame *self, RpOpenedRun *opened, RpPlayOptions options, GError **error);
/* The same, but opens a passage for the player to play. It counts as a playback. */
gboolean rp_game_practise (RpGame *self, RpPractice *practice, GError **error);
/* The latest playback, or NULL. */
RpGamePlayback *rp_game_get_playback (RpGame *self);

/* Plays a run for a render, which has the game to itself until rp_game_end_render(). A render does
 * not count as the latest playback, and `options` alone say which effects it removes. */
RpGamePlayback *rp_game_begin_render (RpGame *self, RpOpenedRun *opened, RpPlayOptions options,
                                      GError **error);
void rp_game_end_render (RpGame *self);
