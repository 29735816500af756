#pragma once

#include "hook/mono/rp-patcher.h"

/* Keeps a playback out of the player's save and statistics, and loses nothing of their own. */

/* A save that the game has already been asked for is still written, until rp_guard_seal(). A
 * guard that lasts long may still be up when the game closes, so it lets a changed setting be saved
 * at once. */
void rp_guard_raise (bool lasts_long);
void rp_guard_seal (void);
/* While this is on, what the player changes in the pause menu is kept. */
void rp_guard_admit_settings (bool admits);
void rp_guard_lower (void);
