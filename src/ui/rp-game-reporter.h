#pragma once

#include <adwaita.h>

#include "game/rp-game.h"

G_BEGIN_DECLS

/* Keeps a window's link to the game, and tells the user what happens on it whichever page is up. */

#define RP_TYPE_GAME_REPORTER (rp_game_reporter_get_type ())
G_DECLARE_FINAL_TYPE (RpGameReporter, rp_game_reporter, RP, GAME_REPORTER, GObject)

/* It must not outlive the widgets. */
RpGameReporter *rp_game_reporter_new (GtkWidget *window, AdwToastOverlay *toasts);
RpGame *rp_game_reporter_get_game (RpGameReporter *self);

/* Through Steam; a failure is shown over `asker`. */
void rp_launch_game (GtkWidget *asker);

G_END_DECLS
