#pragma once

#include "media/rp-av-private.h"
#include "media/rp-pixels.h"

/* Lays a picture of the same size over a frame for `encoder`, which takes 4:2:0 in limited range,
 * with 8 or 10 bits. What the picture leaves clear is not changed. Returns as FFmpeg does. */
int rp_av_frame_blend (AVFrame *frame, const AVCodecContext *encoder, const RpPicture *layer);
