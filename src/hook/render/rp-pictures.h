#pragma once

#include "hook/mono/rp-patcher.h"

/* Takes the game's frames, from its screen or from its cameras. */

/* Fills in the size and the order of the rows. */
bool rp_pictures_start (const RpCaptureRequest *request, RpCaptureFormat *format);
void rp_pictures_stop (void);

bool rp_pictures_were_resized (void);
/* At the end of a frame. NULL on failure; the pixels last until the next frame. */
const void *rp_pictures_take (size_t *size);
