#pragma once

#include <gst/gst.h>

#include "media/rp-av-private.h"
#include "media/rp-video-writer.h"

/* Encodes pictures as a GIF's frames. Each stretch of a second or two gets a palette that is made
 * from its own pictures, so only one stretch is ever in memory. */

#define RP_GIF_TIME_BASE ((AVRational){ 1, 100 })

typedef struct _RpGif RpGif;

/* Gets each frame in turn, with times in RP_GIF_TIME_BASE. Returns a result as FFmpeg does. */
typedef int (*RpGifWriteFunc) (AVPacket *frame, gpointer user_data);

RpGif *rp_gif_new (const RpVideoSpec *spec, RpGifWriteFunc write, gpointer user_data);
void rp_gif_free (RpGif *self);

/* Both return a result as FFmpeg does. The picture is BGRA, without padding. */
int rp_gif_add (RpGif *self, GstBuffer *picture);
int rp_gif_finish (RpGif *self);
