#pragma once

#include <adwaita.h>

#include "app/game/rp-game-session.h"
#include "app/library/rp-library-service.h"
#include "app/video/rp-queue.h"

/* Has one window, which later launches hand their files to. */

#define RP_TYPE_APPLICATION (rp_application_get_type ())

G_DECLARE_FINAL_TYPE (RpApplication, rp_application, RP, APPLICATION, AdwApplication)

RpApplication *rp_application_new (void);

/* The application owns one open library, which this replaces. If the library cannot be opened, it
 * sets `error` and returns an empty stand-in, on which files can still be shown. */
RpLibraryService *rp_application_open_library (RpApplication *self, RpLibraryKind kind,
                                               GError **error);
/* Does nothing if another library has replaced it already. */
void rp_application_close_library (RpApplication *self, RpLibraryService *library);

/* It begins on first use, and the application lets go of it when its last window closes. */
RpGameSession *rp_application_get_game_session (RpApplication *self);

/* It is made on first use. It is paused when the window closes, and then dropped. */
RpQueue *rp_application_get_queue (RpApplication *self);
