#include "media/convert/rp-recoder-private.h"

#include <glib/gi18n.h>

#define MAX_CUE_SIZE 65536

static gboolean
open_recoder (RpCarrier *carrier, GError **error)
{
  static const char *const encoders[RP_N_VIDEO_FORMATS] = {
    [RP_VIDEO_MP4] = "mov_text",
    [RP_VIDEO_MKV] = "subrip",
    [RP_VIDEO_WEBM] = "webvtt",
    [RP_VIDEO_MOV] = "mov_text",
  };
  RpRecoder *self = (RpRecoder *) carrier;

  if (!rp_recoder_open_decoder (self, error)
      || !rp_recoder_create_encoder (self, encoders[carrier->sink->format], error))
    return FALSE;

  /* Text passes between the two as ASS, whose styles are in this header. */
  self->encoder->subtitle_header_size = self->decoder->subtitle_header_size;
  self->encoder->subtitle_header = (guint8 *) av_strndup (
    (const char *) self->decoder->subtitle_header, self->decoder->subtitle_header_size);
  self->encoder->time_base = (AVRational){ 1, 1000 };
  return rp_recoder_start_encoder (self, "", error);
}

static gboolean
push (RpCarrier *carrier, AVPacket *packet, GError **error)
{
  RpRecoder *self = (RpRecoder *) carrier;
  AVSubtitle cue = { 0 };
  int has_cue = FALSE, size;

  if (packet == NULL || packet->pts == AV_NOPTS_VALUE || (packet->flags & AV_PKT_FLAG_DISCARD))
    return TRUE;

  av_packet_unref (self->packet);
  size = avcodec_decode_subtitle2 (self->decoder, &cue, &has_cue, packet);
  if (size >= 0 && (size = av_new_packet (self->packet, MAX_CUE_SIZE)) >= 0 && has_cue
      && cue.num_rects > 0)
    {
      cue.start_display_time = 0;
      size = avcodec_encode_subtitle (self->encoder, self->packet->data, MAX_CUE_SIZE, &cue);
    }
  avsubtitle_free (&cue);

  if (size < 0)
    rp_notes_add (carrier->notes, _ ("Left out subtitles of stream %d that cannot be read"),
                  carrier->from->index);
  if (size <= 0)
    return TRUE;

  av_shrink_packet (self->packet, size);
  self->packet->pts = self->packet->dts = packet->pts;
  self->packet->duration = packet->duration;
  return rp_sink_write (carrier->sink, carrier->to, self->packet, carrier->time_base, error);
}

const RpCarrierClass rp_subtitle_recoder_class = {
  .size = sizeof (RpRecoder), .open = open_recoder, .push = push, .clear = rp_recoder_clear
};
