#pragma once

#include "media/convert/rp-notes-private.h"
#include "media/rp-av-private.h"

/* Looks into the packets of a stream that is copied, without decoding them. */
typedef struct _RpBitstream RpBitstream;

/* A part of a packet: a NAL unit of H.264 or HEVC, or a segment of a JPEG picture. */
typedef struct
{
  int start;
  int contents;
  int end;
} RpUnit;

RpBitstream *rp_bitstream_new (const AVCodecParameters *codec);
void rp_bitstream_free (RpBitstream *self);

/* Moves on to the unit that starts where this one ends. Begin with zeros. */
gboolean rp_bitstream_next_unit (const RpBitstream *self, const AVPacket *packet, RpUnit *unit);

/* Whether the packet has another picture size, channel layout or setup than those before it. */
gboolean rp_bitstream_changes_shape (RpBitstream *self, const AVPacket *packet);
/* FALSE if the packet is certainly damaged. */
gboolean rp_bitstream_is_whole (const RpBitstream *self, const AVPacket *packet);
/* Removes what a camera wrote into a frame about itself and its location. */
void rp_bitstream_remove_private (const RpBitstream *self, AVPacket *packet, RpNotes *notes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpBitstream, rp_bitstream_free)
