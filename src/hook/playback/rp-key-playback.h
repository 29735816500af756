#pragma once

#include "hook/mono/rp-patcher.h"

/* Shows the game, and key viewers, the keys of a playback. They move nothing: hits do. */

/* The keys must outlive the playback. */
void rp_key_playback_start (const RpGameKey *keys, size_t n_keys);
void rp_key_playback_advance (double song_time);
/* Releases what is held. */
void rp_key_playback_stop (void);

/* What to register for an internal call of the engine: `function`, or a wrapper around it. */
const void *rp_key_playback_wrap (const char *name, const void *function);
