#pragma once

#include "media/rp-encoder-private.h"

/* Puts a render's encoded pictures and its sound into their container. This is FFmpeg's work, as
 * GStreamer's muxers do not tell players of the lead-in that AAC puts before the sound.
 *
 * One thread at a time may use it. */
typedef struct _RpMuxer RpMuxer;

RpMuxer *rp_muxer_new (const RpVideoSpec *spec, int sound_bit_rate, const char *path,
                       const char *title, GError **error);
void rp_muxer_free (RpMuxer *self);

/* A GIF's picture is raw, and is encoded here. */
gboolean rp_muxer_add_picture (RpMuxer *self, GstSample *picture, GError **error);
/* Stereo floats at RP_MIX_RATE. A picture must have been added. */
gboolean rp_muxer_add_sound (RpMuxer *self, GBytes *samples, GError **error);
/* A picture must have been added. Of `size`, it leaves the total alone. */
gboolean rp_muxer_finish (RpMuxer *self, RpEncodedSize *size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpMuxer, rp_muxer_free)
