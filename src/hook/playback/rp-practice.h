#pragma once

#include "hook/mono/rp-patcher.h"

/* Puts the game into its own practice mode, in which it restarts the passage after each death. */

/* Right after each request for the level. */
void rp_practice_enter (const RpOpenRequest *request);
/* Once the level has loaded. */
void rp_practice_begin (const RpOpenRequest *request);
/* Whether the scene is that level's, and the game is still in practice mode. */
bool rp_practice_goes_on (void);
