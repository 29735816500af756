#pragma once

#include <adwaita.h>

#include "ui/player/rp-preview.h"

/* The buttons that play a run: the playhead follows the sound. */

#define RP_TYPE_TRANSPORT (rp_transport_get_type ())
G_DECLARE_FINAL_TYPE (RpTransport, rp_transport, RP, TRANSPORT, AdwBin)

void rp_transport_set_run (RpTransport *self, RpOpenedRun *run, RpPlayhead *playhead,
                           RpPreview *preview);

/* "watch.play", "watch.loop", "watch.speed" (d), "watch.faster" (i) and "watch.frame" (i) for the
 * page to offer. */
GActionGroup *rp_transport_get_actions (RpTransport *self);

/* Takes the speed and the loop, and goes on playing if `previous` does. */
void rp_transport_take_over (RpTransport *self, RpTransport *previous);
