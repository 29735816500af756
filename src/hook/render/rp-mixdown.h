#pragma once

#include "hook/mono/rp-patcher.h"

/* Takes the game's sound frame by frame, in place of its speakers. The clock must be pinned. */

/* Fills in the rate and the channels. */
bool rp_mixdown_start (const RpCaptureRequest *request, RpCaptureFormat *format);
void rp_mixdown_stop (void);

/* At the end of a frame: says in `frame` where the samples belong. Fails once restarting has not
 * helped. */
bool rp_mixdown_take (RpVideoFrame *frame, RpBuffer *samples);
