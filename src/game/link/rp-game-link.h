#pragma once

#include <gio/gio.h>

#include "shared/rp-protocol.h"

/* The app's end of the connection to the hook. One process at a time has it.
 *
 * Signals: "message" (guint type, GBytes *payload), whose size the link has checked, and "changed",
 * when the hook has come, gone or sent a new status. */

#define RP_TYPE_GAME_LINK (rp_game_link_get_type ())
G_DECLARE_FINAL_TYPE (RpGameLink, rp_game_link, RP, GAME_LINK, GObject)

/* Fails with G_IO_ERROR_BUSY, naming the holder. g_object_run_dispose() closes it at once. */
RpGameLink *rp_game_link_new (const char *folder, GError **error);

const char *rp_game_link_get_folder (RpGameLink *self);
/* NULL while no game is connected. */
const RpHookStatus *rp_game_link_get_status (RpGameLink *self);
/* Counts the connections, so that it differs for each launch of the game. */
guint rp_game_link_get_generation (RpGameLink *self);

/* Does nothing while no game is connected. */
void rp_game_link_send (RpGameLink *self, RpMessageType type, gconstpointer payload, gsize size);

/* Where the hook is to connect, with fresh secrets. */
RpLinkFile rp_link_file_make (GSocketAddress *address);
