#pragma once

#include "game/rp-game.h"
#include "util/rp-json.h"

/* Setting the game up for Reprise, and taking Reprise out of it again. */

/* Checks that `path` is the game's folder, saves it in the settings and disconnects the game. An
 * empty path makes Reprise look in Steam again. */
gboolean rp_game_choose_folder (RpGame *game, const char *path, GError **error);

/* The result is the report of rp_doctor_examine(). */
void rp_game_examine_async (RpGame *game, GCancellable *cancellable, GAsyncReadyCallback callback,
                            gpointer user_data);
json_object *rp_game_examine_finish (GAsyncResult *result, GError **error);

/* Collects the recordings that wait in the game's folder, and then removes the hook. It fails while
 * another Reprise has the link. */
void rp_game_uninstall_async (RpGame *game, GAsyncReadyCallback callback, gpointer user_data);
gboolean rp_game_uninstall_finish (GAsyncResult *result, GError **error);
