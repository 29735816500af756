#pragma once

#include "media/rp-gst-private.h"
#include "media/rp-video-writer.h"

/* A pipeline from raw video in the appsrc "source" to encoded pictures in the appsink "sink". The
 * graphics card is used if a few frames of this very kind get through it. */
RpPipeline *rp_encoder_open (const RpVideoSpec *spec, RpEncoderChoice *choice, GError **error);

/* The caps of that raw video. */
char *rp_video_spec_dup_caps (const RpVideoSpec *spec);
