#pragma once

#include "app/settings/rp-settings.h"
#include "app/video/rp-queue.h"

/* A clip is a video of some floors that is made without a question, like the last render. */

/* `series` is the run's. The range is cut to the floors that the run covers. One that goes past
 * them also shows how the run ended. The job is the queue's, and has a name that no file has. */
RpJob *rp_clip_add (RpQueue *queue, GSettings *settings, RpOpenedRun *run, const RpSeries *series,
                    int first_floor, int last_floor, GError **error);
