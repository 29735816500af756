#pragma once

#include <stdbool.h>

/* Living beside the SpectreReplay mod. Without it, none of this does anything. */

/* The mod may be loaded at any time after the game starts. The look that first finds it calls
 * `found` before it returns. */
void rp_spectre_set_callback (void (*found) (void));
void rp_spectre_look (void);
bool rp_spectre_is_loaded (void);
bool rp_spectre_is_playing (void);

/* Keeps it from playing a replay of its own. */
void rp_spectre_block (bool blocked);
/* Ends the recording that it began with the level, which would be a false personal best. */
void rp_spectre_end_recording (void);
