#include "media/convert/rp-carrier-private.h"

#include <glib/gi18n.h>
#include <libavutil/pixdesc.h>

#include "media/convert/rp-tags-private.h"
#include "util/rp-error.h"

/* clang-format off */
G_DEFINE_QUARK (rp-start-over-quark, rp_start_over)
/* clang-format on */

gboolean
rp_start_over (GError **error)
{
  return rp_fail (error, RP_START_OVER, 0, "The conversion has to start over");
}

gboolean
rp_codec_is_pcm (enum AVCodecID codec)
{
  return g_str_has_prefix (avcodec_get_name (codec), "pcm_");
}

static gboolean
is_text (const AVCodecParameters *codec)
{
  const AVCodecDescriptor *descriptor = avcodec_descriptor_get (codec->codec_id);

  return descriptor != NULL && (descriptor->props & AV_CODEC_PROP_TEXT_SUB)
         && codec->codec_id != AV_CODEC_ID_EIA_608;
}

/* Matroska has only the number of PCM channels, from which players guess the usual layouts. */
static gboolean
needs_channel_map (const AVCodecParameters *codec)
{
  const AVChannelLayout *layout = &codec->ch_layout;

  return rp_codec_is_pcm (codec->codec_id) && layout->order == AV_CHANNEL_ORDER_NATIVE
         && layout->nb_channels > 2 && layout->nb_channels <= 8
         && layout->u.mask != AV_CH_LAYOUT_5POINT1 && layout->u.mask != AV_CH_LAYOUT_5POINT1_BACK
         && layout->u.mask != AV_CH_LAYOUT_7POINT1;
}

static gboolean
is_font (const AVStream *stream)
{
  return stream->codecpar->codec_id == AV_CODEC_ID_TTF
         || stream->codecpar->codec_id == AV_CODEC_ID_OTF
         || g_str_has_prefix (rp_av_get_tag (stream->metadata, "mimetype"), "font/");
}

gboolean
rp_video_format_accepts (RpVideoFormat format, const AVStream *stream)
{
  static const char *const codecs[RP_N_VIDEO_FORMATS] = {
    [RP_VIDEO_MP4] = " h264 hevc av1 vp9 mpeg4 aac mp3 ac3 eac3 opus alac mov_text ",
    [RP_VIDEO_WEBM] = " vp8 vp9 av1 opus vorbis webvtt ",
    [RP_VIDEO_MOV] =
      " h264 hevc mpeg4 prores dnxhd mjpeg qtrle png aac mp3 ac3 eac3 alac pcm_s16le pcm_s16be pcm_s24le pcm_s24be pcm_s32le pcm_f32le mov_text ",
  };
  const AVCodecParameters *codec = stream->codecpar;
  g_autofree char *word = g_strconcat (" ", avcodec_get_name (codec->codec_id), " ", NULL);

  /* Matroska's field for a rotation is unknown to most players. */
  if (rp_video_format_is_matroska (format) && rp_av_stream_get_display_matrix (stream) != NULL)
    return FALSE;

  /* Subtitle editors write the paths of their files into the header. */
  if (is_text (codec) && rp_text_is_private (codec->extradata, codec->extradata_size))
    return FALSE;

  if (format != RP_VIDEO_MKV)
    return strstr (codecs[format], word) != NULL;
  if (codec->codec_type == AVMEDIA_TYPE_ATTACHMENT)
    return is_font (stream);

  return codec->codec_id != AV_CODEC_ID_RAWVIDEO && !needs_channel_map (codec)
         && avformat_query_codec (av_guess_format ("matroska", NULL, NULL), codec->codec_id,
                                  FF_COMPLIANCE_NORMAL)
              == 1;
}

/* FALSE if not one packet of it could be read when the file was opened. */
static gboolean
is_known (const AVCodecParameters *codec)
{
  if (codec->codec_type == AVMEDIA_TYPE_VIDEO)
    return codec->width > 0 && codec->height > 0;
  if (codec->codec_type == AVMEDIA_TYPE_AUDIO)
    return codec->sample_rate > 0 && codec->ch_layout.nb_channels > 0;

  return codec->codec_type == AVMEDIA_TYPE_SUBTITLE || codec->codec_type == AVMEDIA_TYPE_ATTACHMENT;
}

const RpCarrierClass *
rp_carrier_class_choose (const AVStream *stream, const RpCarrierPlan *plan, RpVideoFormat format)
{
  const AVCodecParameters *codec = stream->codecpar;

  if (plan->is_private || (stream->disposition & AV_DISPOSITION_ATTACHED_PIC) || !is_known (codec))
    return NULL;
  if (!plan->must_encode && rp_video_format_accepts (format, stream))
    return &rp_copier_class;
  if (avcodec_find_decoder (codec->codec_id) == NULL)
    return NULL;

  return codec->codec_type == AVMEDIA_TYPE_VIDEO   ? &rp_video_recoder_class
         : codec->codec_type == AVMEDIA_TYPE_AUDIO ? &rp_audio_recoder_class
         : is_text (codec)                         ? &rp_subtitle_recoder_class
                                                   : NULL;
}

/* VP8 and VP9 have their alpha beside the picture, where only Matroska has room for it. */
static void
settle_alpha (RpCarrier *self)
{
  const AVCodecParameters *from = self->from->codecpar;
  const AVPixFmtDescriptor *pixels = av_pix_fmt_desc_get (from->format);
  gboolean is_beside = g_str_equal (rp_av_get_tag (self->from->metadata, "alpha_mode"), "1");
  gboolean is_inside = pixels != NULL && (pixels->flags & AV_PIX_FMT_FLAG_ALPHA)
                       && !(pixels->flags & AV_PIX_FMT_FLAG_PAL);
  gboolean is_kept = self->class != &rp_copier_class
                       ? self->to->codecpar->format == AV_PIX_FMT_YUVA420P
                       : !is_beside || rp_video_format_is_matroska (self->sink->format);

  if (is_beside && is_kept)
    av_dict_set (&self->to->metadata, "alpha_mode", "1", 0);
  else if ((is_beside || is_inside) && !is_kept)
    rp_notes_add (self->notes, _ ("Left out the transparency of stream %d"), self->from->index);
}

RpCarrier *
rp_carrier_new (const RpCarrier *fields, GError **error)
{
  g_autoptr (RpCarrier) self = g_malloc0 (fields->class->size);

  *self = *fields;
  self->to = rp_sink_add_stream (self->sink);
  self->to->avg_frame_rate = self->source->streams[self->from->index].rate;
  self->to->disposition = self->from->disposition;
  if (!self->class->open (self, error))
    return NULL;

  if (self->from->codecpar->codec_type == AVMEDIA_TYPE_VIDEO)
    settle_alpha (self);
  rp_tags_copy_stream (self->to, self->from, self->sink->format, self->notes);
  return g_steal_pointer (&self);
}

void
rp_carrier_free (RpCarrier *self)
{
  self->class->clear (self);
  g_free (self);
}

gboolean
rp_carrier_push (RpCarrier *self, AVPacket *packet, GError **error)
{
  const AVCodecParameters *codec = self->from->codecpar;

  /* Drones and dashboard cameras log their way as subtitles. */
  if (packet != NULL && codec->codec_type == AVMEDIA_TYPE_SUBTITLE && is_text (codec)
      && rp_text_tells_place (packet->data, packet->size))
    {
      self->plan->is_private = TRUE;
      return rp_start_over (error);
    }

  if (!self->class->push (self, packet, error))
    return FALSE;

  return packet != NULL
         || rp_sink_end_picture (self->sink, self->to,
                                 rp_source_get_picture_end (self->source, self->from->index),
                                 error);
}

void
rp_carrier_report_damage (const RpCarrier *self, double time)
{
  if (time >= self->span.from && time <= self->span.to)
    rp_source_report_damage (self->source, time - self->shift);
}

/* A muxer may know a codec and still refuse the stream, as MP4 does MP3 of a low rate. */
gboolean
rp_carriers_start (RpCarrier **carriers, guint n_carriers, RpSink *sink, GError **error)
{
  g_autoptr (GError) failure = NULL;

  if (rp_sink_start (sink, &failure))
    return TRUE;

  for (guint i = 0; i < n_carriers; i++)
    {
      RpCarrier *carrier = carriers[i];

      if (carrier != NULL && carrier->class == &rp_copier_class
          && carrier->to->codecpar->codec_type != AVMEDIA_TYPE_ATTACHMENT
          && !rp_sink_can_hold (sink, carrier->to))
        {
          carrier->plan->must_encode = TRUE;
          return rp_start_over (error);
        }
    }

  return rp_propagate (error, g_steal_pointer (&failure));
}

/* MP4 and MOV have their chapters and their timecode in streams, which are written anew. */
static gboolean
is_carried_as_tags (const RpSource *source, const AVStream *stream)
{
  const AVCodecParameters *codec = stream->codecpar;

  return (codec->codec_id == AV_CODEC_ID_BIN_DATA && source->input->nb_chapters > 0
          && codec->codec_tag == MKTAG ('t', 'e', 'x', 't'))
         || codec->codec_tag == MKTAG ('t', 'm', 'c', 'd');
}

const char *
rp_codec_get_name (const AVCodecParameters *codec, char tag[AV_FOURCC_MAX_STRING_SIZE])
{
  return codec->codec_id != AV_CODEC_ID_NONE ? avcodec_get_name (codec->codec_id)
                                             : av_fourcc_make_string (tag, codec->codec_tag);
}

void
rp_source_note_left_out (const RpSource *source, const AVStream *stream)
{
  const char *kind = av_get_media_type_string (stream->codecpar->codec_type);
  char tag[AV_FOURCC_MAX_STRING_SIZE];

  if (!is_carried_as_tags (source, stream))
    rp_notes_add (source->notes, _ ("Left out stream %d (%s, %s)"), stream->index,
                  kind != NULL ? kind : "?", rp_codec_get_name (stream->codecpar, tag));
}
