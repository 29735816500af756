#pragma once

#include <stdbool.h>

/* Calls back once a frame has been drawn. The engine does that only for coroutines, so the weaver
 * adds one. */

void rp_frame_end_add_internal_calls (void);
bool rp_frame_end_can_call (void);

/* From this frame on; NULL stops it. */
void rp_frame_end_call (void (*function) (void));
