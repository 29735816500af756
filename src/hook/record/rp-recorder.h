#pragma once

#include "hook/mono/rp-patcher.h"

/* Records every attempt. Which of them are worth keeping is for the app to decide. */

void rp_recorder_configure (const RpHookSettings *settings);
/* A playback is never recorded. */
void rp_recorder_suspend (bool suspended);
void rp_recorder_tick (void);
/* For the self-test: from the next suspension on, it records a trial instead of resting. */
void rp_recorder_follow_playbacks (bool follows);

/* For rp-patches.inc. */
RpHandler rp_recorder_on_rewind, rp_recorder_on_play_frame, rp_recorder_on_hit,
  rp_recorder_on_ticked_hit, rp_recorder_on_portal, rp_recorder_on_stop;
