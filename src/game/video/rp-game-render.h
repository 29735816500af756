#pragma once

#include "game/rp-game.h"
#include "render/video/rp-render.h"

/* As rp_render(), but with the game's picture and sound. Call it on a thread while the main context
 * runs. */
gboolean rp_game_render (RpGame *game, RpOpenedRun *run, const char *output,
                         const RpRenderOptions *options, RpProgressFunc progress,
                         gpointer progress_data, RpRenderResult *result, GCancellable *cancellable,
                         GError **error);
