#pragma once

#include "hook/mono/rp-patcher.h"

/* A playback from start to end. The save guard goes up before its level is asked for, and comes
 * down only once the game is back in its menu, whatever happens in between. */

void rp_playback_open (const RpOpenRequest *payload);
void rp_playback_take_plan (const void *payload, size_t size);
/* Also unloads the level. */
void rp_playback_stop (void);
void rp_playback_tick (void);
