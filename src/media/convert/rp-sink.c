#include "media/convert/rp-sink-private.h"

#include <glib/gi18n.h>
#include <libavutil/opt.h>
#include <math.h>

#include "media/convert/rp-mp4-boxes-private.h"

#define ROUNDING_SECONDS 0.002
#define USUAL_FRAME_SECONDS (1.0 / 60)
/* More frames than any codec reorders. */
#define MAX_HELD 64

typedef struct
{
  gint64 last_dts;
  /* The frame that is shown last so far, and those stored after it. Its duration is known only when
   * the stream ends. */
  GQueue held;
} Lane;

static gboolean
check_writing (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("The result cannot be written"), error);
}

static void
lane_clear (gpointer data)
{
  g_queue_clear_full (&((Lane *) data)->held, (GDestroyNotify) rp_av_packet_free);
}

RpSink *
rp_sink_new (const char *path, RpVideoFormat format, GError **error)
{
  g_autofree char *url = rp_av_dup_url (path);
  AVFormatContext *output;
  RpSink *self;

  if (!check_writing (
        avformat_alloc_output_context2 (&output, NULL, rp_video_format_get_muxer (format), url),
        error))
    return NULL;

  self = g_new (RpSink, 1);
  *self = (RpSink){ output, format, g_strdup (path), g_array_new (FALSE, FALSE, sizeof (Lane)) };
  g_array_set_clear_func (self->lanes, lane_clear);
  return self;
}

void
rp_sink_free (RpSink *self)
{
  avio_closep (&self->output->pb);
  avformat_free_context (self->output);
  g_array_unref (self->lanes);
  g_free (self->path);
  g_free (self);
}

AVStream *
rp_sink_add_stream (RpSink *self)
{
  Lane lane = { .last_dts = AV_NOPTS_VALUE };

  g_array_append_val (self->lanes, lane);
  return avformat_new_stream (self->output, NULL);
}

gboolean
rp_sink_can_hold (const RpSink *self, const AVStream *stream)
{
  AVFormatContext *trial;
  AVStream *copy;
  guint8 *bytes;
  int result;

  if (avformat_alloc_output_context2 (&trial, self->output->oformat, NULL, NULL) < 0)
    return FALSE;

  copy = avformat_new_stream (trial, NULL);
  copy->time_base = stream->time_base;
  copy->sample_aspect_ratio = stream->sample_aspect_ratio;
  result = avcodec_parameters_copy (copy->codecpar, stream->codecpar);
  if (result >= 0 && (result = avio_open_dyn_buf (&trial->pb)) >= 0)
    {
      result = avformat_write_header (trial, NULL);
      avio_close_dyn_buf (trial->pb, &bytes);
      av_free (bytes);
    }

  avformat_free_context (trial);
  return result >= 0;
}

/* MP4 and MOV would otherwise state the colours only when all three of their tags are known. */
static gboolean
has_colour_matrix (const RpSink *self)
{
  for (guint i = 0; i < self->output->nb_streams; i++)
    if (self->output->streams[i]->codecpar->color_space != AVCOL_SPC_UNSPECIFIED)
      return TRUE;

  return FALSE;
}

gboolean
rp_sink_start (RpSink *self, GError **error)
{
  int result = avio_open (&self->output->pb, self->output->url, AVIO_FLAG_WRITE);

  av_opt_set (self->output->priv_data, "movflags",
              has_colour_matrix (self) ? "+faststart+write_colr" : "+faststart", 0);
  if (result >= 0)
    result = avformat_write_header (self->output, NULL);

  /* MP4 gets its boxes for Dolby Vision and for 3D and 360° pictures only so. Any earlier, this
   * would also let in streams that players refuse. */
  self->output->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;
  return check_writing (result, error);
}

static gboolean
write_held (RpSink *self, Lane *lane, GError **error)
{
  while (lane->held.length > 0)
    {
      g_autoptr (AVPacket) packet = g_queue_pop_head (&lane->held);

      if (!check_writing (av_interleaved_write_frame (self->output, packet), error))
        return FALSE;
    }

  return TRUE;
}

/* Players take Opus's delay off Matroska's times. Before FFmpeg 6, the muxer does not add it. */
static void
add_codec_delay (const RpSink *self, const AVStream *stream, AVPacket *packet)
{
  const AVCodecParameters *codec = stream->codecpar;

  if (LIBAVFORMAT_VERSION_MAJOR < 60 && rp_video_format_is_matroska (self->format)
      && codec->codec_id == AV_CODEC_ID_OPUS)
    packet->pts = packet->dts = av_sat_add64 (
      packet->pts, av_rescale_q (codec->initial_padding, (AVRational){ 1, codec->sample_rate },
                                 stream->time_base));
}

/* Muxers refuse a packet that is not later than the one before, which rounding can bring about. */
static void
keep_in_order (const RpSink *self, Lane *lane, AVPacket *packet)
{
  gboolean allows_equal = (self->output->oformat->flags & AVFMT_TS_NONSTRICT) != 0;

  if (lane->last_dts != AV_NOPTS_VALUE)
    packet->dts = MAX (packet->dts, av_sat_add64 (lane->last_dts, allows_equal ? 0 : 1));

  packet->pts = MAX (packet->pts, packet->dts);
  lane->last_dts = packet->dts;
}

gboolean
rp_sink_write (RpSink *self, const AVStream *stream, AVPacket *packet, AVRational time_base,
               GError **error)
{
  Lane *lane = &g_array_index (self->lanes, Lane, stream->index);
  const AVPacket *latest = g_queue_peek_head (&lane->held);

  packet->stream_index = stream->index;
  av_packet_rescale_ts (packet, time_base, stream->time_base);
  add_codec_delay (self, stream, packet);
  keep_in_order (self, lane, packet);

  if (stream->codecpar->codec_type != AVMEDIA_TYPE_VIDEO)
    return check_writing (av_interleaved_write_frame (self->output, packet), error);

  if (latest != NULL && (packet->pts >= latest->pts || lane->held.length >= MAX_HELD)
      && !write_held (self, lane, error))
    return FALSE;

  g_queue_push_tail (&lane->held, av_packet_alloc ());
  av_packet_move_ref (g_queue_peek_tail (&lane->held), packet);
  return TRUE;
}

gboolean
rp_sink_end_picture (RpSink *self, const AVStream *stream, double end, GError **error)
{
  Lane *lane = &g_array_index (self->lanes, Lane, stream->index);
  AVPacket *shown_last = g_queue_peek_head (&lane->held);
  AVPacket *stored_last = g_queue_peek_tail (&lane->held);
  double tick = av_q2d (stream->time_base);

  if (shown_last == NULL)
    return TRUE;

  if (end > ((double) shown_last->pts + (double) shown_last->duration) * tick + ROUNDING_SECONDS)
    shown_last->duration = (gint64) fmin (round (end / tick) - (double) shown_last->pts, G_MAXINT);

  /* A last frame without a length would be hidden. */
  if (shown_last->duration <= 0)
    shown_last->duration = (gint64) ceil (USUAL_FRAME_SECONDS / tick);

  /* MP4 and MOV take the length of a track from the frame that is stored last. */
  if (!rp_video_format_is_matroska (self->format))
    stored_last->duration = shown_last->duration;

  return write_held (self, lane, error);
}

gboolean
rp_sink_finish (RpSink *self, GError **error)
{
  return check_writing (av_write_trailer (self->output), error)
         && check_writing (avio_closep (&self->output->pb), error)
         && (self->format != RP_VIDEO_MOV
             || rp_mp4_write_languages (self->path, self->output, error));
}
