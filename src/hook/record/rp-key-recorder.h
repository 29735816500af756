#pragma once

#include "hook/mono/rp-patcher.h"

/* Writes the player's key presses to the spool. The input hook sees keys typed into any program,
 * so nothing is kept, or even queued, unless it is listening. */

/* Keys that are already down, and the two `ignored` ones, are left out. */
void rp_key_recorder_listen (const uint32_t ignored[2]);
void rp_key_recorder_stop (void);
bool rp_key_recorder_is_listening (void);

/* Call it once a frame while listening. */
void rp_key_recorder_sample (double song_time);

bool rp_key_is_down (unsigned code);
