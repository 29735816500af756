#include "media/convert/rp-carrier-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "media/convert/rp-bitstream-private.h"

/* How much hidden sound a decoder may need before the first that is heard. */
#define PRIMING_SECONDS 0.1
#define ROUNDING_SECONDS 0.002
/* MP4 and MOV have no times for PCM, and many players ignore those of other sound. */
#define PCM_GAP_SECONDS 0.02
#define CODED_GAP_SECONDS 0.1

typedef struct
{
  RpCarrier carrier;
  RpBitstream *bitstream;
  gboolean is_pcm;
  gboolean has_started;
  gboolean has_shown;
  gboolean has_dropped_hidden;
  gboolean has_dropped_leading;
  gint64 next_sample;
  gint64 drift; /* how many samples later the sound is than its count says */
} Copier;

static gboolean
is_matroska (const Copier *self)
{
  return rp_video_format_is_matroska (self->carrier.sink->format);
}

static gboolean
give_up (Copier *self, GError **error)
{
  self->carrier.plan->must_encode = TRUE;
  return rp_start_over (error);
}

gboolean
rp_copier_copy_setup (RpCarrier *carrier, GError **error)
{
  const AVCodecParameters *from = carrier->from->codecpar;
  AVCodecParameters *to = carrier->to->codecpar;

  if (!rp_av_check (avcodec_parameters_copy (to, from), RP_MEDIA_ERROR_FAILED,
                    _ ("It cannot be read"), error))
    return FALSE;

  /* Tags differ between containers, but ProRes and DNxHD have their profile in theirs. Apple's
   * players take HEVC only as hvc1. */
  if (from->codec_id == AV_CODEC_ID_HEVC && !rp_video_format_is_matroska (carrier->sink->format))
    to->codec_tag = MKTAG ('h', 'v', 'c', '1');
  else if (from->codec_id != AV_CODEC_ID_PRORES && from->codec_id != AV_CODEC_ID_DNXHD)
    to->codec_tag = 0;

  /* The container's aspect ratio outranks the codec's. */
  to->sample_aspect_ratio = carrier->to->sample_aspect_ratio =
    av_guess_sample_aspect_ratio (carrier->source->input, carrier->from, NULL);
  carrier->to->time_base = carrier->time_base;

  for (enum AVPacketSideDataType type = 0; type < AV_PKT_DATA_NB; type++)
    {
      gsize size;
      gconstpointer data = rp_av_stream_get_side_data (carrier->from, type, &size);

      if (data != NULL && rp_av_stream_get_side_data (carrier->to, type, NULL) == NULL)
        rp_av_stream_add_side_data (carrier->to, type, data, size);
    }

  return TRUE;
}

static gboolean
open_copier (RpCarrier *carrier, GError **error)
{
  Copier *self = (Copier *) carrier;

  self->is_pcm = rp_codec_is_pcm (carrier->from->codecpar->codec_id);
  self->bitstream = rp_bitstream_new (carrier->from->codecpar);
  return rp_copier_copy_setup (carrier, error);
}

static gboolean
write_packet (Copier *self, AVPacket *packet, AVRational time_base, GError **error)
{
  self->has_started = TRUE;
  return rp_sink_write (self->carrier.sink, self->carrier.to, packet, time_base, error);
}

/* A cut that was made without encoding keeps the frames back to a key frame, and hides them. MP4
 * and MOV can hide those again. Other hidden frames are dropped, unless shown ones may need them.
 */
static gboolean
push_picture (Copier *self, AVPacket *packet, GError **error)
{
  RpCarrier *carrier = &self->carrier;
  gboolean is_hidden = (packet->flags & AV_PKT_FLAG_DISCARD) != 0;

  if (!self->has_started && !(packet->flags & AV_PKT_FLAG_KEY))
    {
      self->has_dropped_leading = TRUE;
      return TRUE;
    }

  if (is_hidden && (packet->pts >= 0 || is_matroska (self)))
    {
      self->has_dropped_hidden = TRUE;
      return self->has_shown || give_up (self, error);
    }

  if (carrier->from->codecpar->video_delay == 0 && packet->pts == AV_NOPTS_VALUE)
    packet->pts = packet->dts;
  if (carrier->from->codecpar->video_delay == 0 && packet->dts == AV_NOPTS_VALUE)
    packet->dts = packet->pts;
  if (self->has_dropped_hidden || packet->pts == AV_NOPTS_VALUE || packet->dts == AV_NOPTS_VALUE)
    return give_up (self, error);

  if (!rp_bitstream_is_whole (self->bitstream, packet))
    rp_source_report_damage (carrier->source, (double) packet->pts * av_q2d (carrier->time_base));
  rp_bitstream_remove_private (self->bitstream, packet, carrier->notes);

  self->has_shown |= !is_hidden;
  return write_packet (self, packet, carrier->time_base, error);
}

static gboolean
is_cut_away (const Copier *self, const AVPacket *packet)
{
  double time = (double) packet->pts * av_q2d (self->carrier.time_base);

  return (packet->flags & AV_PKT_FLAG_DISCARD)
         && (time >= 0 || self->has_shown || (is_matroska (self) && time < -PRIMING_SECONDS));
}

/* Sound follows on sample by sample, wherever that is within the rounding of its stored times. */
static gboolean
push_sound (Copier *self, AVPacket *packet, GError **error)
{
  AVCodecParameters *codec = self->carrier.from->codecpar;
  AVRational per_sample = { 1, codec->sample_rate };
  gboolean is_exact = self->carrier.source->is_mov;
  gint64 n_samples = av_get_audio_frame_duration2 (codec, packet->size), gap;

  if (is_cut_away (self, packet))
    return TRUE;
  self->has_shown |= !(packet->flags & AV_PKT_FLAG_DISCARD);

  av_packet_rescale_ts (packet, self->carrier.time_base, per_sample);
  if (packet->pts == AV_NOPTS_VALUE)
    packet->pts = packet->dts != AV_NOPTS_VALUE ? packet->dts : self->next_sample;

  n_samples = n_samples > 0 ? n_samples : codec->frame_size;
  if (n_samples > 0 && !is_exact)
    packet->duration = n_samples;

  gap = self->has_started ? av_sat_sub64 (packet->pts, self->next_sample) : 0;
  if (fabs ((double) gap) <= ROUNDING_SECONDS * codec->sample_rate && !is_exact)
    packet->pts -= gap;
  else
    self->drift = av_sat_add64 (self->drift, gap);

  if (!is_matroska (self)
      && (self->is_pcm
            ? fabs ((double) self->drift) > PCM_GAP_SECONDS * codec->sample_rate
            : packet->duration > 0 && (double) gap > CODED_GAP_SECONDS * codec->sample_rate))
    return give_up (self, error);

  packet->dts = packet->pts;
  self->next_sample = av_sat_add64 (packet->pts, packet->duration);
  if ((double) self->next_sample > self->carrier.span.to * codec->sample_rate)
    packet->duration = MAX (llround (self->carrier.span.to * codec->sample_rate) - packet->pts, 1);
  return write_packet (self, packet, per_sample, error);
}

/* Matroska's players follow a picture that changes its size, but not a new setup of the codec. */
static gboolean
can_follow (Copier *self, const AVPacket *packet)
{
  enum AVCodecID codec = self->carrier.from->codecpar->codec_id;

  return (is_matroska (self) && (codec == AV_CODEC_ID_VP8 || codec == AV_CODEC_ID_VP9))
         || !rp_bitstream_changes_shape (self->bitstream, packet);
}

static gboolean
push (RpCarrier *carrier, AVPacket *packet, GError **error)
{
  Copier *self = (Copier *) carrier;
  enum AVMediaType type = carrier->from->codecpar->codec_type;

  /* A decoder may do without the key frame that never came. */
  if (packet == NULL)
    return self->has_started || !self->has_dropped_leading || give_up (self, error);

  if (!can_follow (self, packet))
    return give_up (self, error);
  if (type == AVMEDIA_TYPE_VIDEO)
    return push_picture (self, packet, error);
  if (type == AVMEDIA_TYPE_AUDIO)
    return push_sound (self, packet, error);

  packet->dts = packet->pts;
  return packet->pts == AV_NOPTS_VALUE || (packet->flags & AV_PKT_FLAG_DISCARD)
         || write_packet (self, packet, carrier->time_base, error);
}

static void
clear (RpCarrier *carrier)
{
  g_clear_pointer (&((Copier *) carrier)->bitstream, rp_bitstream_free);
}

const RpCarrierClass rp_copier_class = {
  .size = sizeof (Copier), .open = open_copier, .push = push, .clear = clear
};
