#pragma once

#include "game/link/rp-game-link.h"
#include "game/link/rp-game-settings.h"

G_BEGIN_DECLS

/* The app's side of recording: it gives the hook its settings, runs the microphone, and collects
 * runs as they end, along with any that were spooled while the app was closed.
 *
 * Signals: "saved" (const char *path) and "problem" (const char *message). */

#define RP_TYPE_GAME_RECORDER (rp_game_recorder_get_type ())
G_DECLARE_FINAL_TYPE (RpGameRecorder, rp_game_recorder, RP, GAME_RECORDER, GObject)

/* g_object_run_dispose() ends its work, but for a collection that is under way. */
RpGameRecorder *rp_game_recorder_new (RpGameLink *link, RpGameSettings *settings);
/* It may emit "problem" at once. */
void rp_game_recorder_start (RpGameRecorder *self);

gboolean rp_game_recorder_is_collecting (RpGameRecorder *self);

G_END_DECLS
