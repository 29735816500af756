#pragma once

#include "hook/mono/rp-patcher.h"

/* A playback from start to end. The save guard goes up before its level is asked for, and comes
 * down only once the game is back in its menu, whatever happens in between.
 *
 * Practice is opened and guarded in the same way, but the player plays it. It also ends when they
 * go to another scene, which then starts unguarded. */

void rp_playback_open (const RpOpenRequest *payload);
void rp_playback_take_plan (const void *payload, size_t size);
/* Also unloads the level. */
void rp_playback_stop (void);
void rp_playback_tick (void);
