#pragma once

#include <adwaita.h>

#include "app/game/rp-game-session.h"

/* Connects to the game while a window is up, and tells the user what happens there, whichever page
 * is shown. */

#define RP_TYPE_GAME_REPORTER (rp_game_reporter_get_type ())
G_DECLARE_FINAL_TYPE (RpGameReporter, rp_game_reporter, RP, GAME_REPORTER, GObject)

/* It must not outlive its arguments. */
RpGameReporter *rp_game_reporter_new (GtkWidget *window, AdwToastOverlay *toasts,
                                      RpGameSession *session);
