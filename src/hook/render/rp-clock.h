#pragma once

#include "hook/mono/rp-patcher.h"

/* During a render, the game's time passes by frames, however long each takes to make. */

/* What to register for an internal call of the engine: `function`, or a wrapper around it. */
const void *rp_clock_wrap (const char *name, const void *function);
bool rp_clock_can_pin (void);

void rp_clock_pin (const RpCaptureRequest *request);
void rp_clock_release (void);
void rp_clock_step (void);

/* At the end of a frame. While it is pinned, the song's time moves by exactly a frame each step,
 * unless the game's own leaps away from it. */
void rp_clock_pin_song (bool pinned);

/* How far the engine's own mixer has come since the pin. */
double rp_clock_get_mixer_seconds (void);
