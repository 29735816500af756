#pragma once

#include "media/convert/rp-bitstream-private.h"

/* H.264 says how its frames are coded in numbered *parameter sets*. Frames from different encoders
 * can share a stream if no number stands for two different sets, and the header lists them all.
 *
 * What is written here has start codes, from which FFmpeg's muxers make their own form. */
typedef GPtrArray RpParameterSets;

RpParameterSets *rp_parameter_sets_new (void);

/* These three fail if a number is already taken by another set. The last then adds nothing. */
gboolean rp_parameter_sets_read_header (RpParameterSets *self, const AVCodecParameters *codec);
gboolean rp_parameter_sets_read_packet (RpParameterSets *self, const RpBitstream *bitstream,
                                        const AVPacket *packet);
gboolean rp_parameter_sets_merge (RpParameterSets *self, const RpParameterSets *other);

/* A number that no set has, or -1. */
int rp_parameter_sets_find_free (const RpParameterSets *self);
void rp_parameter_sets_write_header (const RpParameterSets *self, AVCodecParameters *codec);

/* Gives the packet start codes, and puts `sets` before its frame unless that is NULL. Returns as
 * FFmpeg does. */
int rp_h264_rewrite_packet (const RpBitstream *bitstream, AVPacket *packet,
                            const RpParameterSets *sets);
/* Whether a key frame of H.264 or HEVC is an IDR frame, at which a decoder forgets all before. */
gboolean rp_packet_is_idr (const RpBitstream *bitstream, enum AVCodecID codec,
                           const AVPacket *packet);
