#pragma once

#include "hook/mono/rp-patcher.h"

/* Records every attempt. Which of them are worth keeping is for the app to decide. */

void rp_recorder_configure (const RpHookSettings *settings);
/* A playback is never recorded, except as the self-test's trial. */
void rp_recorder_suspend (bool suspended, bool records_trial);
void rp_recorder_tick (void);
