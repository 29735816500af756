#include "media/convert/rp-bitstream-private.h"

#include <glib/gi18n.h>
#include <libavutil/intreadwrite.h>

#include "media/convert/rp-tags-private.h"
#include "platform/rp-memory.h"

#define VP9_KEY_HEADER_SIZE 12
#define VP9_RGB 7
#define JPEG_START 0xffd8
#define JPEG_EXIF 0xe1
#define JPEG_IPTC 0xed
#define JPEG_COMMENT 0xfe
#define JPEG_SCAN 0xda
#define SEI_USER_DATA 5
#define SEI_UUID_SIZE 16

struct _RpBitstream
{
  enum AVCodecID codec;
  AVCodecContext *context;
  AVCodecParserContext *parser; /* may be NULL */
  int length_size;              /* of each unit of H.264 or HEVC; 0 if they have start codes */
  guint32 shape;                /* 0 until it is known */
};

RpBitstream *
rp_bitstream_new (const AVCodecParameters *codec)
{
  RpBitstream *self = g_new0 (RpBitstream, 1);
  int length_offset = codec->codec_id == AV_CODEC_ID_H264   ? 4
                      : codec->codec_id == AV_CODEC_ID_HEVC ? 21
                                                            : G_MAXINT;

  self->codec = codec->codec_id;
  self->context = avcodec_alloc_context3 (NULL);
  avcodec_parameters_to_context (self->context, codec);

  if (codec->extradata_size > length_offset && codec->extradata[0] == 1)
    self->length_size = (codec->extradata[length_offset] & 3) + 1;

  if (codec->codec_type == AVMEDIA_TYPE_VIDEO)
    self->parser = av_parser_init ((int) codec->codec_id);
  if (self->parser != NULL)
    self->parser->flags |= PARSER_FLAG_COMPLETE_FRAMES;

  return self;
}

void
rp_bitstream_free (RpBitstream *self)
{
  av_parser_close (self->parser);
  avcodec_free_context (&self->context);
  g_free (self);
}

/* FFmpeg's parser does not give it. The size follows the sync code and the colour configuration,
 * whose length depends on the profile (VP9 specification, 6.2). */
static guint32
get_vp9_size (const guint8 *data)
{
  int profile = (data[0] >> 5 & 1) | (data[0] >> 3 & 2);
  int bit = 32 + (profile == 3) + (profile >= 2);
  gboolean is_rgb = (AV_RB16 (data + bit / 8) >> (13 - bit % 8) & 7) == VP9_RGB;

  bit += 3 + (is_rgb ? profile % 2 : 1 + 3 * (profile % 2));
  return (guint32) (AV_RB64 (data + 4) >> (64 - bit)) + 0x10001;
}

/* Anything that is equal for packets of one shape, or 0 if this one does not tell. */
static guint32
get_shape (RpBitstream *self, const AVPacket *packet)
{
  guint8 *frame;
  int size;

  /* An ADTS header, with the profile, the rate and the channels. */
  if (self->codec == AV_CODEC_ID_AAC && packet->size > 4 && AV_RB16 (packet->data) >> 4 == 0xfff)
    return AV_RB32 (packet->data) & 0xfff0fdc0;

  if (self->parser == NULL || !(packet->flags & AV_PKT_FLAG_KEY)
      || (packet->flags & AV_PKT_FLAG_CORRUPT))
    return 0;
  if (self->codec == AV_CODEC_ID_VP9)
    return packet->size >= VP9_KEY_HEADER_SIZE ? get_vp9_size (packet->data) : 0;

  av_parser_parse2 (self->parser, self->context, &frame, &size, packet->data, packet->size,
                    AV_NOPTS_VALUE, AV_NOPTS_VALUE, -1);
  return (guint32) self->parser->width << 16 | (guint32) self->parser->height;
}

gboolean
rp_bitstream_changes_shape (RpBitstream *self, const AVPacket *packet)
{
  gsize size;
  const guint8 *setup = av_packet_get_side_data (packet, AV_PKT_DATA_NEW_EXTRADATA, &size);
  guint32 shape = get_shape (self, packet);

  if (self->shape == 0)
    self->shape = shape;

  return (shape != 0 && shape != self->shape)
         || (setup != NULL && self->context->extradata_size > 0
             && (size != (gsize) self->context->extradata_size
                 || memcmp (setup, self->context->extradata, size) != 0));
}

static gboolean
read_sized_unit (const RpBitstream *self, const AVPacket *packet, RpUnit *unit)
{
  guint32 length = 0;

  unit->contents = unit->start + self->length_size;
  if (unit->contents >= packet->size)
    return FALSE;

  for (int i = unit->start; i < unit->contents; i++)
    length = length << 8 | packet->data[i];
  if (length == 0 || length > (guint32) (packet->size - unit->contents))
    return FALSE;

  unit->end = unit->contents + (int) length;
  return TRUE;
}

static int
find_start_code (const AVPacket *packet, int from)
{
  const guint8 *found = rp_memory_find (packet->data + from, packet->size - from, "\0\0\1", 3);

  return found != NULL ? (int) (found - packet->data) : packet->size;
}

static gboolean
read_marked_unit (const AVPacket *packet, RpUnit *unit)
{
  unit->start = find_start_code (packet, unit->start);
  unit->contents = unit->start + 3;
  if (unit->contents >= packet->size)
    return FALSE;

  unit->end = find_start_code (packet, unit->contents + 1);
  return TRUE;
}

static gboolean
read_jpeg_segment (const AVPacket *packet, RpUnit *unit)
{
  unit->start = MAX (unit->start, 2);
  unit->contents = unit->start + 1;
  if (packet->size - unit->start < 4 || packet->data[unit->start] != 0xff
      || packet->data[unit->contents] == JPEG_SCAN)
    return FALSE;

  unit->end = unit->start + 2 + AV_RB16 (packet->data + unit->start + 2);
  return unit->end <= packet->size;
}

gboolean
rp_bitstream_next_unit (const RpBitstream *self, const AVPacket *packet, RpUnit *unit)
{
  unit->start = unit->end;

  if (self->codec == AV_CODEC_ID_MJPEG)
    return read_jpeg_segment (packet, unit);
  if (self->length_size > 0)
    return read_sized_unit (self, packet, unit);

  return (self->codec == AV_CODEC_ID_H264 || self->codec == AV_CODEC_ID_HEVC)
         && read_marked_unit (packet, unit);
}

gboolean
rp_bitstream_is_whole (const RpBitstream *self, const AVPacket *packet)
{
  RpUnit unit = { 0 };

  if (packet->size < 8)
    return TRUE;
  if (self->codec == AV_CODEC_ID_MJPEG)
    return AV_RB16 (packet->data) == JPEG_START;
  if (self->length_size == 0)
    return AV_RB64 (packet->data) != 0;

  while (rp_bitstream_next_unit (self, packet, &unit))
    continue;

  /* Some cameras pad a frame with zeros. */
  for (int i = unit.end; i < packet->size; i++)
    if (packet->data[i] != 0)
      return FALSE;

  return unit.end > 0;
}

/* Those of x264 and x265 are in most files, take long to search, and hold nothing of the user's. */
static gboolean
is_encoder_settings (const guint8 *unit, gsize size)
{
  return rp_memory_find (unit, size, "x264 - core", 11) != NULL
         || rp_memory_find (unit, size, "x265 (build", 11) != NULL;
}

/* Camcorders that record AVCHD put their place and serial number in user data marked MDPM. */
static gboolean
is_private (const RpBitstream *self, const guint8 *unit, gsize size)
{
  gboolean is_h264 = self->codec == AV_CODEC_ID_H264;
  int type = is_h264 ? unit[0] & 0x1f : unit[0] >> 1 & 0x3f;

  if (self->codec == AV_CODEC_ID_MJPEG)
    return unit[0] == JPEG_EXIF || unit[0] == JPEG_IPTC
           || (unit[0] == JPEG_COMMENT && rp_text_is_private (unit, size));

  if (size <= SEI_UUID_SIZE || (is_h264 ? type != 6 : type != 39 && type != 40))
    return FALSE;

  return rp_memory_find (unit, size, "MDPM", 4) != NULL
         || (unit[is_h264 ? 1 : 2] == SEI_USER_DATA && !is_encoder_settings (unit, size)
             && rp_text_is_private (unit, size));
}

void
rp_bitstream_remove_private (const RpBitstream *self, AVPacket *packet, RpNotes *notes)
{
  RpUnit unit = { 0 };

  while (rp_bitstream_next_unit (self, packet, &unit))
    if (is_private (self, packet->data + unit.contents, unit.end - unit.contents)
        && av_packet_make_writable (packet) >= 0)
      {
        memmove (packet->data + unit.start, packet->data + unit.end, packet->size - unit.end);
        av_shrink_packet (packet, packet->size - (unit.end - unit.start));
        unit.end = unit.start;
        rp_notes_add (notes, _ ("Left out the camera’s data in the frames, which can hold its "
                                "location and its serial number"));
      }
}
