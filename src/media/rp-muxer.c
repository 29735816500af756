#include "media/rp-muxer-private.h"

#include <glib/gi18n.h>
#include <libavutil/intreadwrite.h>
#include <libavutil/opt.h>

#include "media/rp-gif-private.h"

/* From this bit rate on, AAC's slower coder gains nothing. */
#define AMPLE_BIT_RATE 128000
#define PRORES_COLOURS_OFFSET 22
/* FFmpeg 5 tells players to take Opus's lead-in off each time, without having added it. */
#define OPUS_COMES_EARLY (LIBAVFORMAT_VERSION_MAJOR < 60)

struct _RpMuxer
{
  RpVideoSpec spec;
  AVFormatContext *output;
  gboolean has_header;
  AVPacket *packet;
  AVStream *video;
  RpGif *gif; /* NULL for any other format */
  RpEncodedSize size;

  /* NULL without sound. */
  AVStream *sound;
  AVCodecContext *encoder;
  AVFrame *block;
  int n_filled; /* frames of the block */
};

static gboolean
check_writing (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("The video cannot be written"), error);
}

static gboolean
check_encoding (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("The sound cannot be encoded"), error);
}

static int
write_gif_frame (AVPacket *frame, gpointer data)
{
  RpMuxer *self = data;

  self->size.pictures += frame->size;
  av_opt_set_int (self->output->priv_data, "final_delay", frame->duration, 0);
  return av_write_frame (self->output, frame);
}

static void
add_video_stream (RpMuxer *self)
{
  const RpVideoSpec *spec = &self->spec;
  AVCodecParameters *codec;

  self->video = avformat_new_stream (self->output, NULL);
  self->video->avg_frame_rate = (AVRational){ spec->fps_n, spec->fps_d };
  self->video->time_base = (AVRational){ 1, spec->fps_n };

  codec = self->video->codecpar;
  codec->codec_type = AVMEDIA_TYPE_VIDEO;
  codec->width = spec->width;
  codec->height = spec->height;
  codec->field_order = AV_FIELD_PROGRESSIVE;
  codec->color_range = AVCOL_RANGE_MPEG;
  codec->color_primaries = AVCOL_PRI_BT709;
  codec->color_trc = AVCOL_TRC_BT709;
  codec->color_space = AVCOL_SPC_BT709;

  if (spec->has_alpha)
    {
      codec->codec_id = AV_CODEC_ID_PRORES;
      codec->codec_tag = MKTAG ('a', 'p', '4', 'h');
      codec->bits_per_coded_sample = 32;
    }
  else if (spec->format == RP_VIDEO_GIF)
    {
      codec->codec_id = AV_CODEC_ID_GIF;
      self->video->time_base = RP_GIF_TIME_BASE;
      self->gif = rp_gif_new (spec, write_gif_frame, self);
    }
  else
    {
      codec->codec_id = spec->format == RP_VIDEO_WEBM ? AV_CODEC_ID_VP9 : AV_CODEC_ID_H264;
      codec->chroma_location = AVCHROMA_LOC_CENTER;
    }
}

static gboolean
add_sound_stream (RpMuxer *self, int bit_rate, GError **error)
{
  gboolean is_opus = self->spec.format == RP_VIDEO_WEBM;
  const AVCodec *codec = avcodec_find_encoder_by_name (is_opus ? "libopus" : "aac");

  if (codec == NULL)
    return check_encoding (AVERROR_ENCODER_NOT_FOUND, error);

  self->sound = avformat_new_stream (self->output, NULL);
  self->encoder = avcodec_alloc_context3 (codec);
  self->encoder->time_base = self->sound->time_base = (AVRational){ 1, RP_MIX_RATE };
  self->encoder->sample_rate = RP_MIX_RATE;
  self->encoder->sample_fmt = is_opus ? AV_SAMPLE_FMT_FLT : AV_SAMPLE_FMT_FLTP;
  self->encoder->bit_rate = bit_rate;
  self->encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
  av_channel_layout_default (&self->encoder->ch_layout, 2);
  if (!is_opus && bit_rate >= AMPLE_BIT_RATE)
    av_opt_set (self->encoder->priv_data, "aac_coder", "fast", 0);

  if (!check_encoding (avcodec_open2 (self->encoder, codec, NULL), error))
    return FALSE;

  self->block = av_frame_alloc ();
  self->block->pts = is_opus && OPUS_COMES_EARLY ? self->encoder->initial_padding : 0;
  self->block->format = self->encoder->sample_fmt;
  self->block->nb_samples = self->encoder->frame_size;
  av_channel_layout_default (&self->block->ch_layout, 2);

  return check_encoding (av_frame_get_buffer (self->block, 0), error)
         && check_encoding (avcodec_parameters_from_context (self->sound->codecpar, self->encoder),
                            error);
}

RpMuxer *
rp_muxer_new (const RpVideoSpec *spec, int sound_bit_rate, const char *path, const char *title,
              GError **error)
{
  g_autoptr (RpMuxer) self = g_new (RpMuxer, 1);
  g_autofree char *url = rp_av_dup_url (path);

  *self = (RpMuxer){ .spec = *spec, .packet = av_packet_alloc () };
  rp_av_init ();
  if (!check_writing (avformat_alloc_output_context2 (
                        &self->output, NULL, rp_video_format_get_muxer (spec->format), url),
                      error))
    return NULL;

  av_dict_set (&self->output->metadata, "title", title, 0);
  /* However far the video's encoder lags, its pictures are stored beside their sound. */
  self->output->max_interleave_delta = 0;
  /* Time 0 is the first picture. The sound's lead-in lies before it, where players skip it. */
  if (rp_video_format_is_matroska (spec->format))
    av_opt_set (self->output, "avoid_negative_ts", "disabled", 0);

  add_video_stream (self);
  if ((rp_video_spec_has_sound (spec) && !add_sound_stream (self, sound_bit_rate, error))
      || !check_writing (avio_open (&self->output->pb, url, AVIO_FLAG_WRITE), error))
    return NULL;

  return g_steal_pointer (&self);
}

void
rp_muxer_free (RpMuxer *self)
{
  if (self->output != NULL)
    avio_closep (&self->output->pb);
  avformat_free_context (self->output);
  avcodec_free_context (&self->encoder);
  av_frame_free (&self->block);
  g_clear_pointer (&self->gif, rp_gif_free);
  av_packet_free (&self->packet);
  g_free (self);
}

/* H.264's parameters are known only with its first picture. */
static gboolean
write_header (RpMuxer *self, GstCaps *caps, GError **error)
{
  AVCodecParameters *codec = self->video->codecpar;
  g_autoptr (GstBuffer) parameters = NULL;

  if (codec->codec_id == AV_CODEC_ID_H264
      && gst_structure_get (gst_caps_get_structure (caps, 0), "codec_data", GST_TYPE_BUFFER,
                            &parameters, NULL))
    {
      codec->extradata_size = (int) gst_buffer_get_size (parameters);
      codec->extradata = av_mallocz (codec->extradata_size + AV_INPUT_BUFFER_PADDING_SIZE);
      gst_buffer_extract (parameters, 0, codec->extradata, codec->extradata_size);
    }

  av_opt_set (self->output->priv_data, "movflags", "+faststart", 0);
  self->has_header = check_writing (avformat_write_header (self->output, NULL), error);
  return self->has_header;
}

static gboolean
write_packet (RpMuxer *self, const AVStream *stream, AVRational time_base, GError **error)
{
  *(stream == self->video ? &self->size.pictures : &self->size.sound) += self->packet->size;
  self->packet->stream_index = stream->index;
  av_packet_rescale_ts (self->packet, time_base, stream->time_base);
  return check_writing (av_interleaved_write_frame (self->output, self->packet), error);
}

/* Negative for a picture that is decoded before the first is shown. */
static gint64
count_frames (RpMuxer *self, GstSample *picture, GstClockTime stamp)
{
  GstClockTime time = 0;
  int sign = gst_segment_to_running_time_full (gst_sample_get_segment (picture), GST_FORMAT_TIME,
                                               stamp, &time);

  return av_rescale (sign * (gint64) time, self->spec.fps_n, GST_SECOND * self->spec.fps_d);
}

gboolean
rp_muxer_add_picture (RpMuxer *self, GstSample *picture, GError **error)
{
  static const guint8 bt709[] = { 1, 1, 1 }; /* primaries, transfer, matrix */
  GstBuffer *buffer = gst_sample_get_buffer (picture);
  AVPacket *packet = self->packet;

  if (!self->has_header && !write_header (self, gst_sample_get_caps (picture), error))
    return FALSE;
  if (self->gif != NULL)
    return check_writing (rp_gif_add (self->gif, buffer), error);
  if (!check_writing (av_new_packet (packet, (int) gst_buffer_get_size (buffer)), error))
    return FALSE;

  gst_buffer_extract (buffer, 0, packet->data, packet->size);
  /* Decoders of ProRes go by each frame's header, where GStreamer leaves the colours unspecified.
   */
  if (self->spec.has_alpha)
    memcpy (packet->data + PRORES_COLOURS_OFFSET, bt709, sizeof bt709);

  packet->pts = count_frames (self, picture, GST_BUFFER_PTS (buffer));
  packet->dts = count_frames (self, picture, GST_BUFFER_DTS_OR_PTS (buffer));
  packet->duration = 1;
  if (!GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_DELTA_UNIT))
    packet->flags |= AV_PKT_FLAG_KEY;

  return write_packet (self, self->video, (AVRational){ self->spec.fps_d, self->spec.fps_n },
                       error);
}

/* FFmpeg before 8 plays the lead-in of AAC in Matroska, unless its block is marked as padding. */
static void
mark_lead_in (RpMuxer *self)
{
  guint8 *counts;

  if (self->spec.format != RP_VIDEO_MKV || self->packet->pts >= 0)
    return;

  /* Samples to skip at the start and at the end, and a reason for each. */
  counts = av_packet_new_side_data (self->packet, AV_PKT_DATA_SKIP_SAMPLES, 10);
  AV_WL32 (counts + 4, self->encoder->frame_size);
}

/* NULL ends the sound. */
static gboolean
encode (RpMuxer *self, const AVFrame *block, GError **error)
{
  int result = avcodec_send_frame (self->encoder, block);

  while (result >= 0 && (result = avcodec_receive_packet (self->encoder, self->packet)) >= 0)
    {
      mark_lead_in (self);
      if (!write_packet (self, self->sound, self->encoder->time_base, error))
        return FALSE;
    }

  return result == AVERROR (EAGAIN) || result == AVERROR_EOF || check_encoding (result, error);
}

static gboolean
encode_block (RpMuxer *self, GError **error)
{
  self->block->nb_samples = self->n_filled;
  if (!encode (self, self->block, error))
    return FALSE;

  self->block->pts += self->n_filled;
  self->n_filled = 0;
  return check_encoding (av_frame_make_writable (self->block), error);
}

gboolean
rp_muxer_add_sound (RpMuxer *self, GBytes *samples, GError **error)
{
  gsize size;
  const float *values = g_bytes_get_data (samples, &size);
  gboolean is_planar = av_sample_fmt_is_planar (self->block->format);

  for (gsize i = 0; i < size / sizeof *values; i += 2)
    {
      for (int side = 0; side < 2; side++)
        if (is_planar)
          ((float *) self->block->data[side])[self->n_filled] = values[i + side];
        else
          ((float *) self->block->data[0])[2 * self->n_filled + side] = values[i + side];

      if (++self->n_filled == self->encoder->frame_size && !encode_block (self, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
rp_muxer_finish (RpMuxer *self, RpEncodedSize *size, GError **error)
{
  if (self->sound != NULL
      && ((self->n_filled > 0 && !encode_block (self, error)) || !encode (self, NULL, error)))
    return FALSE;

  if (self->gif != NULL && !check_writing (rp_gif_finish (self->gif), error))
    return FALSE;

  *size = self->size;
  return check_writing (av_write_trailer (self->output), error)
         && check_writing (avio_closep (&self->output->pb), error);
}
