#pragma once

#include "game/rp-game.h"

/* Joins an RpGame to the rest of the app. The session gives the game the user's settings as they
 * change, saves the language that the game reports, and starts the game when it is needed. When the
 * session ends, the game is disconnected.
 *
 * Signal: "launch-failed" (GError *error). */

#define RP_TYPE_GAME_SESSION (rp_game_session_get_type ())
G_DECLARE_FINAL_TYPE (RpGameSession, rp_game_session, RP, GAME_SESSION, GObject)

/* `folder` and `effects` may be NULL. They replace those preferences in this session only. */
RpGameSession *rp_game_session_new (const char *folder, const char *effects);
RpGame *rp_game_session_get_game (RpGameSession *self);

/* From now on, the session starts the game whenever a playback or a render waits for it. */
void rp_game_session_allow_launch (RpGameSession *self, GAppLaunchContext *context);
/* Starts the game although nothing waits for it, unless it proves to be running. The launch must
 * have been allowed. */
void rp_game_session_launch (RpGameSession *self);

/* The paths of the recordings that were saved in this session. */
const GPtrArray *rp_game_session_get_saved (RpGameSession *self);
/* For a program that is about to exit: runs the main context until all recordings are collected,
 * and adds them to the library. */
gboolean rp_game_session_settle (RpGameSession *self, GError **error);

/* Asks Steam to start the game at once. */
gboolean rp_game_launch (GAppLaunchContext *context, GError **error);
