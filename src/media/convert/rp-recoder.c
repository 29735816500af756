#include "media/convert/rp-recoder-private.h"

#include <glib/gi18n.h>
#include <libavutil/opt.h>

#include "util/rp-error.h"

/* A decoder that fails so often on one packet is not moving on. */
#define MAX_ERRORS_A_PACKET 64

gboolean
rp_check_decoding (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_DAMAGED, _ ("It cannot be decoded"), error);
}

gboolean
rp_check_encoding (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("It cannot be encoded"), error);
}

gboolean
rp_recoder_open_decoder (RpRecoder *self, GError **error)
{
  const AVCodecParameters *from = self->carrier.from->codecpar;
  const AVCodec *codec = avcodec_find_decoder (from->codec_id);

  if (self->frame == NULL)
    {
      self->frame = av_frame_alloc ();
      self->packet = av_packet_alloc ();
    }

  avcodec_free_context (&self->decoder);
  self->decoder = avcodec_alloc_context3 (codec);
  self->decoder->pkt_timebase = self->carrier.time_base;
  self->decoder->thread_count = 0;

  return rp_check_decoding (avcodec_parameters_to_context (self->decoder, from), error)
         && rp_check_decoding (avcodec_open2 (self->decoder, codec, NULL), error);
}

gboolean
rp_recoder_create_encoder (RpRecoder *self, const char *name, GError **error)
{
  const AVCodec *codec = avcodec_find_encoder_by_name (name);

  if (codec == NULL)
    return rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED,
                    _ ("It cannot be encoded: this system’s FFmpeg lacks %s"), name);

  self->encoder = avcodec_alloc_context3 (codec);
  self->encoder->thread_count = 0;
  self->encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  return TRUE;
}

static void
note_encoding (const RpRecoder *self)
{
  const RpCarrier *carrier = &self->carrier;
  enum AVMediaType type = self->encoder->codec_type;
  enum AVCodecID from = self->decoder->codec_id, to = self->encoder->codec_id;
  gboolean is_turned =
    type == AVMEDIA_TYPE_VIDEO && rp_av_stream_get_display_matrix (carrier->from) != NULL;

  if (from == to && !is_turned && type != AVMEDIA_TYPE_SUBTITLE)
    rp_notes_add (carrier->notes,
                  type == AVMEDIA_TYPE_VIDEO ? _ ("Encoded the picture anew, as %s")
                                             : _ ("Encoded the sound anew, as %s"),
                  avcodec_get_name (to));
  else
    rp_notes_add (carrier->notes,
                  is_turned ? _ ("Encoded stream %d anew, turned upright, from %s to %s")
                            : _ ("Encoded stream %d anew, from %s to %s"),
                  carrier->from->index, avcodec_get_name (from), avcodec_get_name (to));
}

gboolean
rp_recoder_start_encoder (RpRecoder *self, const char *options, GError **error)
{
  RpCarrier *carrier = &self->carrier;

  av_set_options_string (self->encoder, options, "=", ":");
  if (!rp_check_encoding (avcodec_open2 (self->encoder, NULL, NULL), error))
    return FALSE;

  note_encoding (self);
  carrier->to->time_base = self->encoder->time_base;
  return rp_check_encoding (avcodec_parameters_from_context (carrier->to->codecpar, self->encoder),
                            error);
}

void
rp_recoder_clear (RpCarrier *carrier)
{
  RpRecoder *self = (RpRecoder *) carrier;

  avcodec_free_context (&self->decoder);
  avcodec_free_context (&self->encoder);
  av_frame_free (&self->frame);
  av_packet_free (&self->packet);
}

/* A recording of a broadcast starts amid frames that cannot be decoded, which is no damage. */
static void
report_damage (RpRecoder *self)
{
  if (self->n_frames > 0 || !self->carrier.source->is_broadcast)
    rp_carrier_report_damage (&self->carrier, self->time);
}

static gboolean
take_frame (RpRecoder *self, RpFrameFunc take, GError **error)
{
  AVFrame *frame = self->frame;

  frame->pts = frame->best_effort_timestamp;
  if (frame->pts != AV_NOPTS_VALUE)
    self->time = (double) frame->pts * av_q2d (self->carrier.time_base);
  if (frame->decode_error_flags != 0 || (frame->flags & AV_FRAME_FLAG_CORRUPT))
    report_damage (self);

  self->n_frames++;
  return take (self, frame, error);
}

gboolean
rp_recoder_decode (RpRecoder *self, const AVPacket *packet, RpFrameFunc take, GError **error)
{
  int result;

  /* To a decoder, an empty packet would mean the end. */
  if (packet != NULL && packet->size == 0)
    return TRUE;

  result = avcodec_send_packet (self->decoder, packet);

  for (guint n_errors = 0; n_errors < MAX_ERRORS_A_PACKET;)
    {
      if (result == AVERROR (ENOMEM))
        return rp_check_decoding (result, error);

      if (result < 0)
        {
          n_errors++;
          self->n_errors++;
          report_damage (self);
        }

      result = avcodec_receive_frame (self->decoder, self->frame);
      if (rp_av_is_drained (result))
        break;
      if (result >= 0 && !take_frame (self, take, error))
        return FALSE;
    }

  return packet != NULL || self->n_frames > 0 || self->n_errors == 0
         || rp_check_decoding (AVERROR_INVALIDDATA, error);
}

gboolean
rp_recoder_encode (RpRecoder *self, const AVFrame *frame, GError **error)
{
  int result = avcodec_send_frame (self->encoder, frame);

  while (result >= 0 && (result = avcodec_receive_packet (self->encoder, self->packet)) >= 0)
    {
      if (self->encoder->codec_type == AVMEDIA_TYPE_VIDEO)
        self->packet->duration = self->frame_duration;

      if (!(self->write != NULL ? self->write (self, self->packet, error)
                                : rp_sink_write (self->carrier.sink, self->carrier.to, self->packet,
                                                 self->encoder->time_base, error)))
        return FALSE;
    }

  return rp_av_is_drained (result) || rp_check_encoding (result, error);
}
