#pragma once

#include <glib.h>

#include "shared/rp-protocol.h"

/* Why the hook ended a playback or a render too soon. Being stopped is G_IO_ERROR_CANCELLED.
 * `missing` is from its status. */
GError *rp_playback_result_explain (const RpPlaybackResult *result, const char *missing);
