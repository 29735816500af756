#pragma once

#include <gio/gio.h>

#include "media/rp-video-format.h"

/* All of a video's sound tracks, mixed to one channel of gint16 at `rate`. The first sample is at
 * time 0, as an RpPiece counts. It is empty if the video has no sound. */
GArray *rp_footage_read_sound (const char *path, int rate, GCancellable *cancellable,
                               GError **error);
