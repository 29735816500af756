#pragma once

#include <adwaita.h>

#include "game/rp-game.h"
#include "ui/player/rp-playhead.h"

/* Plays a run in the game and stops it, and has the playhead follow meanwhile. */

#define RP_TYPE_GAME_BUTTON (rp_game_button_get_type ())
G_DECLARE_FINAL_TYPE (RpGameButton, rp_game_button, RP, GAME_BUTTON, AdwBin)

void rp_game_button_set_run (RpGameButton *self, RpGame *game, RpOpenedRun *opened,
                             RpPlayhead *playhead);
