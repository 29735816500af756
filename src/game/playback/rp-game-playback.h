#pragma once

#include "game/link/rp-game-link.h"
#include "game/playback/rp-plan.h"
#include "game/playback/rp-verification.h"
#include "model/strip/rp-practice.h"

/* One playback of a run in the game, or one spell of practice. It waits for the game if that is not
 * running yet. Practice is in the state RP_PLAYBACK_PLAYING until it is stopped or the player
 * leaves.
 *
 * Properties: "state" and "loaded". Signal: "progress" (double song_time). */

typedef enum
{
  RP_PLAYBACK_PREPARING,
  RP_PLAYBACK_WAITING, /* for the game */
  RP_PLAYBACK_LOADING,
  RP_PLAYBACK_PLAYING,
  RP_PLAYBACK_COMPARING, /* only when it verifies */
  RP_PLAYBACK_ENDED,
} RpPlaybackState;

#define RP_TYPE_PLAYBACK_STATE (rp_playback_state_get_type ())
GType rp_playback_state_get_type (void);

#define RP_TYPE_GAME_PLAYBACK (rp_game_playback_get_type ())
G_DECLARE_FINAL_TYPE (RpGamePlayback, rp_game_playback, RP, GAME_PLAYBACK, GObject)

/* Any other playback on the link must have been stopped. */
RpGamePlayback *rp_game_playback_start (RpGameLink *link, RpOpenedRun *opened,
                                        RpPlayOptions options);
RpGamePlayback *rp_game_playback_start_practice (RpGameLink *link, RpPractice *practice,
                                                 RpStripRequest strip);
/* If the playback has already ended, this unloads its level. */
void rp_game_playback_stop (RpGamePlayback *self);

/* One of these two is NULL. */
const RpOpenedRun *rp_game_playback_get_run (RpGamePlayback *self);
RpPractice *rp_game_playback_get_practice (RpGamePlayback *self);
RpPlaybackState rp_game_playback_get_state (RpGamePlayback *self);
/* Whether the game still shows the level. */
gboolean rp_game_playback_is_loaded (RpGamePlayback *self);
/* Once it has ended. Being stopped, here or in the game, is G_IO_ERROR_CANCELLED. */
const RpPlaybackResult *rp_game_playback_get_result (RpGamePlayback *self, GError **error);

/* NULL unless the playback verified the run. A caller then shows this in place of the result. */
const RpVerification *rp_game_playback_get_verification (RpGamePlayback *self);
