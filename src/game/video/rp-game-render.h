#pragma once

#include "game/rp-game.h"
#include "render/video/rp-render.h"

G_BEGIN_DECLS

/* As rp_render(), but from any source. For the game's, call it on a thread while the main context
 * runs. `game` is NULL if its settings could not be read. */
gboolean rp_game_render (RpGame *game, RpOpenedRun *run, const char *output,
                         const RpRenderOptions *options, RpProgressFunc progress,
                         gpointer progress_data, RpRenderResult *result, GCancellable *cancellable,
                         GError **error);

G_END_DECLS
