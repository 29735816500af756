#pragma once

#include "game/link/rp-game-link.h"
#include "game/link/rp-game-options.h"

/* The app's side of recording. It gives the hook its settings and runs the microphone. It collects
 * each run as it ends, and the runs that the hook spooled while the app was closed.
 *
 * Property: "collecting". Signals: "saved" (const char *path), "problem" (const char *message). */

#define RP_TYPE_GAME_RECORDER (rp_game_recorder_get_type ())
G_DECLARE_FINAL_TYPE (RpGameRecorder, rp_game_recorder, RP, GAME_RECORDER, GObject)

/* g_object_run_dispose() stops it, though a collection that is under way still finishes. */
RpGameRecorder *rp_game_recorder_new (RpGameLink *link);
/* The first call starts the recorder. Any call may emit "problem" at once. */
void rp_game_recorder_set_options (RpGameRecorder *self, RpGameOptions *options);

gboolean rp_game_recorder_is_collecting (RpGameRecorder *self);
