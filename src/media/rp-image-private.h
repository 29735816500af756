#pragma once

#include <libswscale/swscale.h>

#include "media/rp-av-private.h"
#include "media/rp-image.h"

/* Stretches a decoded frame over `picture`, which rp_picture_allocate() made. `*scaler` starts as
 * NULL, and is kept for the next frame. */
gboolean rp_av_frame_to_picture (const AVFrame *frame, struct SwsContext **scaler,
                                 const RpPicture *picture);

/* Leaves the room that FFmpeg may write past the last row. */
RpPicture rp_picture_allocate (int width, int height);
