#pragma once

#include "media/rp-gst-private.h"
#include "media/rp-video-writer.h"

#define RP_SOUND_BIT_RATE 256000

typedef struct
{
  double quantizer; /* on H.264's scale; 0 for the quality's own */
  int sound_bit_rate;
} RpCompression;

/* In bytes. */
typedef struct
{
  guint64 total;
  guint64 pictures;
  guint64 sound;
} RpEncodedSize;

/* A pipeline from raw video in the appsrc "source" to encoded pictures in the appsink "sink". The
 * graphics card is used if a few frames of this very kind get through it. A GIF's pictures come
 * out as they went in. */
RpPipeline *rp_encoder_open (const RpVideoSpec *spec, double quantizer, RpEncoderChoice *choice,
                             GError **error);

/* The caps of that raw video. */
char *rp_video_spec_dup_caps (const RpVideoSpec *spec);
