#pragma once

#include <gio/gio.h>

#define RP_LEVEL_COPY_CHART "level.adofai"

/* Copies a chart, and the music and pictures that it names, into the game's folder: the one place
 * that the game can see from inside any of Steam's sandboxes. It replaces the last such copy. */
gboolean rp_level_copy_to_game (const char *game_folder, const char *chart_path, GBytes *text,
                                GCancellable *cancellable, GError **error);
