#pragma once

#include "game/rp-game.h"
#include "util/rp-json.h"

/* Tries each of the hook's abilities in the game, on a tiny chart of our own, and writes a report
 * that has no personal data. It waits for the game as a playback does. Cancelling it fails the step
 * that is under way, and still gives a report. */
void rp_self_test_run (RpGame *game, GCancellable *cancellable, GAsyncReadyCallback callback,
                       gpointer user_data);
/* An object with `passed`, the path of the `report`, and `steps`: for each, its `result` and
 * `detail`. */
json_object *rp_self_test_finish (GAsyncResult *result, GError **error);

/* The outcome in a sentence. */
char *rp_self_test_summarize (json_object *outcome);
