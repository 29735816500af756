#include "media/rp-video-convert.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <libavutil/pixdesc.h>
#include <math.h>

#include "media/rp-frame-times-private.h"
#include "media/rp-recoder-private.h"
#include "util/rp-file.h"

/* How far short of its stated length a sound file may end. */
#define END_TOLERANCE_SECONDS 1.0
/* How much hidden sound a decoder may need before the first that is heard. */
#define PRIMING_SECONDS 0.1

/* What becomes of one stream of the input. */
typedef struct
{
  AVStream *to;       /* NULL if it is left out */
  RpRecoder *recoder; /* NULL if it is copied */
  guint n_packets;
  gint64 next_sample;
} Track;

typedef struct
{
  const RpConvertOptions *options;
  RpAvInput *input;
  AVFormatContext *output;
  guint n_tracks;
  Track *tracks;
  RpFrameTimes **times;
  GStrvBuilder *notes;
  double end; /* seconds */
} Conversion;

static void
conversion_clear (Conversion *self)
{
  for (guint i = 0; i < self->n_tracks; i++)
    {
      g_clear_pointer (&self->tracks[i].recoder, rp_recoder_free);
      g_clear_pointer (&self->times[i], rp_frame_times_free);
    }

  if (self->output != NULL)
    avio_closep (&self->output->pb);
  avformat_free_context (self->output);
  avformat_close_input (&self->input);
  g_strv_builder_unref (self->notes);
  g_free (self->tracks);
  g_free (self->times);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Conversion, conversion_clear)

static gboolean
has_format (const char *path, RpVideoFormat format)
{
  RpVideoFormat named;
  g_autoptr (RpAvInput) input = rp_video_format_for_path (path, &named) && named == format
                                  ? rp_av_input_open (path, NULL)
                                  : NULL;

  return input != NULL && rp_av_input_is_matroska (input) == rp_video_format_is_matroska (format);
}

static gboolean
check_writing (int result, GError **error)
{
  return rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("The result cannot be written"), error);
}

G_GNUC_PRINTF (2, 3)
static void
note (Conversion *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_strv_builder_add (self->notes, text);
}

static gboolean
copy_stream (const AVStream *from, AVStream *to, RpVideoFormat format, GError **error)
{
  if (!check_writing (avcodec_parameters_copy (to->codecpar, from->codecpar), error))
    return FALSE;

  /* Tags differ between containers, but ProRes and DNxHD have their profile in theirs. Apple's
   * players take HEVC only as hvc1. */
  if (from->codecpar->codec_id == AV_CODEC_ID_HEVC && format != RP_VIDEO_MKV)
    to->codecpar->codec_tag = MKTAG ('h', 'v', 'c', '1');
  else if (from->codecpar->codec_id != AV_CODEC_ID_PRORES
           && from->codecpar->codec_id != AV_CODEC_ID_DNXHD)
    to->codecpar->codec_tag = 0;

  to->sample_aspect_ratio = from->sample_aspect_ratio;
  return check_writing (rp_av_stream_copy_side_data (to, from) ? 0 : AVERROR (ENOMEM), error);
}

static gboolean
has_alpha (const AVStream *stream)
{
  const AVDictionaryEntry *mode = av_dict_get (stream->metadata, "alpha_mode", NULL, 0);
  const AVPixFmtDescriptor *pixels = av_pix_fmt_desc_get (stream->codecpar->format);

  return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO
         && ((mode != NULL && g_str_equal (mode->value, "1"))
             || (pixels != NULL && (pixels->flags & AV_PIX_FMT_FLAG_ALPHA)));
}

/* VP8 and VP9 have their alpha beside the picture, where only Matroska has room for it. */
static gboolean
keeps_alpha (const Conversion *self, const Track *track)
{
  const AVCodecParameters *codec = track->to->codecpar;

  if (track->recoder != NULL)
    return codec->format == AV_PIX_FMT_YUVA420P;

  return codec->codec_id != AV_CODEC_ID_VP9 || self->options->format != RP_VIDEO_MP4;
}

static gboolean
add_track (Conversion *self, const AVStream *from, GError **error)
{
  const AVCodecParameters *codec = from->codecpar;
  const RpFrameTimes *times = self->times[from->index];
  AVRational time_base = times != NULL ? times->time_base : from->time_base;
  AVRational rate = times != NULL ? times->rate
                    : av_cmp_q (from->avg_frame_rate, from->r_frame_rate) == 0
                      ? from->avg_frame_rate
                      : (AVRational){ 0, 1 };
  gboolean is_copied = rp_video_format_accepts (self->options->format, from);
  const char *kind = av_get_media_type_string (codec->codec_type);
  Track *track = &self->tracks[from->index];

  /* MP4 has its chapters in a stream too; they are copied as chapters. */
  if (codec->codec_id == AV_CODEC_ID_BIN_DATA && codec->codec_tag == MKTAG ('t', 'e', 'x', 't')
      && self->input->nb_chapters > 0)
    return TRUE;

  if ((from->disposition & AV_DISPOSITION_ATTACHED_PIC)
      || (!is_copied && codec->codec_type != AVMEDIA_TYPE_VIDEO
          && codec->codec_type != AVMEDIA_TYPE_AUDIO))
    {
      note (self, _ ("Left out stream %d (%s, %s)"), from->index, kind != NULL ? kind : "?",
            codec->codec_id != AV_CODEC_ID_NONE ? avcodec_get_name (codec->codec_id)
                                                : av_fourcc2str (codec->codec_tag));
      return TRUE;
    }

  track->to = avformat_new_stream (self->output, NULL);
  track->to->time_base = time_base;
  track->to->avg_frame_rate = rate;
  track->to->disposition = from->disposition;
  av_dict_copy (&track->to->metadata, from->metadata, 0);
  av_dict_set (&track->to->metadata, "DURATION", NULL, 0);

  if (is_copied && !copy_stream (from, track->to, self->options->format, error))
    return FALSE;

  if (!is_copied)
    {
      av_dict_set (&track->to->metadata, "encoder", NULL, 0);
      av_dict_set (&track->to->metadata, "alpha_mode", NULL, 0);
      track->recoder = rp_recoder_new (from, time_base, rate, self->options->format, self->output,
                                       track->to, error);
      if (track->recoder == NULL)
        return FALSE;

      note (self,
            rp_av_stream_get_display_matrix (from) != NULL
              ? _ ("Encoded stream %d anew, turned upright, from %s to %s")
              : _ ("Encoded stream %d anew, from %s to %s"),
            from->index, avcodec_get_name (codec->codec_id),
            avcodec_get_name (track->to->codecpar->codec_id));
    }

  if (has_alpha (from) && !keeps_alpha (self, track))
    note (self, _ ("Left out the transparency of stream %d"), from->index);

  return TRUE;
}

static void
copy_chapters (Conversion *self)
{
  self->output->chapters = av_calloc (self->input->nb_chapters + 1, sizeof (AVChapter *));

  for (guint i = 0; i < self->input->nb_chapters; i++)
    {
      AVChapter *chapter = av_memdup (self->input->chapters[i], sizeof *chapter);

      chapter->metadata = NULL;
      av_dict_copy (&chapter->metadata, self->input->chapters[i]->metadata, 0);
      self->output->chapters[self->output->nb_chapters++] = chapter;
    }
}

static gboolean
check_size (const AVCodecParameters *codec, GError **error)
{
  if (MAX (codec->width, codec->height) <= RP_VIDEO_MAX_WIDTH
      && MIN (codec->width, codec->height) <= RP_VIDEO_MAX_HEIGHT)
    return TRUE;

  g_set_error (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
               _ ("Its picture is larger than the limit of %d×%d"), RP_VIDEO_MAX_WIDTH,
               RP_VIDEO_MAX_HEIGHT);
  return FALSE;
}

static gboolean
open_input (Conversion *self, const char *path, GCancellable *cancellable, GError **error)
{
  self->input = rp_av_input_open (path, error);
  if (self->input == NULL)
    return FALSE;

  for (guint i = 0; i < self->input->nb_streams; i++)
    if (!check_size (self->input->streams[i]->codecpar, error))
      return FALSE;

  if (!rp_av_check (avformat_find_stream_info (self->input, NULL), RP_MEDIA_ERROR_DAMAGED,
                    _ ("It cannot be read"), error))
    return FALSE;

  self->n_tracks = self->input->nb_streams;
  self->tracks = g_new0 (Track, self->n_tracks);
  self->times = g_new0 (RpFrameTimes *, self->n_tracks);
  return !rp_av_input_is_matroska (self->input)
         || rp_frame_times_read (path, self->input, self->times, cancellable, error);
}

static gboolean
open_output (Conversion *self, const char *path, GError **error)
{
  static const char *const brands[] = { "major_brand", "minor_version", "compatible_brands" };
  g_autofree char *url = rp_av_dup_url (path);
  AVDictionary *options = NULL;
  int result;

  if (!check_writing (
        avformat_alloc_output_context2 (&self->output, NULL,
                                        rp_video_format_get_muxer (self->options->format), url),
        error))
    return FALSE;

  for (guint i = 0; i < self->n_tracks; i++)
    if (!add_track (self, self->input->streams[i], error))
      return FALSE;

  copy_chapters (self);
  av_dict_copy (&self->output->metadata, self->input->metadata, 0);
  for (guint i = 0; i < G_N_ELEMENTS (brands); i++)
    av_dict_set (&self->output->metadata, brands[i], NULL, 0);

  if (!check_writing (avio_open (&self->output->pb, url, AVIO_FLAG_WRITE), error))
    return FALSE;

  av_dict_set (&options, "movflags", "+faststart", 0);
  result = avformat_write_header (self->output, &options);
  av_dict_free (&options);
  return check_writing (result, error);
}

/* Sound follows on sample by sample, wherever that is within the rounding of its stored times. */
static void
rescale_audio (Track *track, const AVStream *from, AVPacket *packet)
{
  AVRational per_sample = { 1, from->codecpar->sample_rate };
  int n_samples = av_get_audio_frame_duration2 (from->codecpar, packet->size);
  gint64 sample;

  n_samples = n_samples > 0 ? n_samples : from->codecpar->frame_size;
  if (n_samples <= 0 || packet->pts == AV_NOPTS_VALUE || from->time_base.den >= per_sample.den)
    {
      av_packet_rescale_ts (packet, from->time_base, track->to->time_base);
      return;
    }

  sample = av_rescale_q (packet->pts, from->time_base, per_sample);
  if (track->n_packets++ > 0
      && fabs ((double) sample - (double) track->next_sample)
           <= (double) av_rescale_q (2, from->time_base, per_sample))
    sample = track->next_sample;

  track->next_sample = sample + n_samples;
  packet->pts = packet->dts = sample;
  packet->duration = n_samples;
  av_packet_rescale_ts (packet, per_sample, track->to->time_base);
}

static gboolean
is_cut_away (const AVStream *from, const AVPacket *packet)
{
  double time = (double) packet->pts * av_q2d (from->time_base);

  return (packet->flags & AV_PKT_FLAG_DISCARD) && (time > 0 || time < -PRIMING_SECONDS);
}

static gboolean
take_packet (Conversion *self, AVPacket *packet, GError **error)
{
  const AVStream *from = self->input->streams[packet->stream_index];
  const RpFrameTimes *times = self->times[packet->stream_index];
  Track *track = &self->tracks[packet->stream_index];

  if (packet->pts != AV_NOPTS_VALUE)
    self->end = MAX (self->end,
                     ((double) packet->pts + (double) packet->duration) * av_q2d (from->time_base));
  if (times != NULL && packet->pts != AV_NOPTS_VALUE && track->n_packets < times->shown->len)
    rp_frame_times_apply (times, track->n_packets++, packet);

  if (track->to == NULL)
    return TRUE;
  if (track->recoder != NULL)
    return rp_recoder_push (track->recoder, packet, error);
  if (rp_video_format_is_matroska (self->options->format) && is_cut_away (from, packet))
    return TRUE;

  if (from->codecpar->codec_type == AVMEDIA_TYPE_AUDIO)
    rescale_audio (track, from, packet);
  else
    av_packet_rescale_ts (packet, times != NULL ? times->time_base : from->time_base,
                          track->to->time_base);

  packet->stream_index = track->to->index;
  return check_writing (av_interleaved_write_frame (self->output, packet), error);
}

/* A recording that was never closed states no length, and is taken for as long as it is. */
static gboolean
take_packets (Conversion *self, GCancellable *cancellable, GError **error)
{
  gboolean has_length = self->input->duration > 0
                        && self->input->duration_estimation_method != AVFMT_DURATION_FROM_BITRATE;
  double length = has_length ? (double) self->input->duration / AV_TIME_BASE : 0;
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  int result;

  while ((result = av_read_frame (self->input, packet)) >= 0
         && !(packet->flags & AV_PKT_FLAG_CORRUPT))
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || ((guint) packet->stream_index < self->n_tracks && !take_packet (self, packet, error)))
        return FALSE;

      av_packet_unref (packet);
      if (self->options->progress != NULL && has_length)
        self->options->progress (MIN (self->end / length, 1), self->options->progress_data);
    }

  if (result == AVERROR_EOF && self->end > 0 && self->end >= length - END_TOLERANCE_SECONDS)
    return TRUE;

  g_set_error (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED,
               _ ("It is cut short or damaged after %.1f s"), self->end);
  return FALSE;
}

static gboolean
finish_output (Conversion *self, GError **error)
{
  for (guint i = 0; i < self->n_tracks; i++)
    if (self->tracks[i].recoder != NULL && !rp_recoder_push (self->tracks[i].recoder, NULL, error))
      return FALSE;

  return check_writing (av_write_trailer (self->output), error)
         && check_writing (avio_closep (&self->output->pb), error);
}

GStrv
rp_video_convert (const char *input, const char *output, const RpConvertOptions *options,
                  GCancellable *cancellable, GError **error)
{
  g_auto (Conversion) self = { .options = options, .notes = g_strv_builder_new () };
  g_auto (RpDraft) draft = { 0 };

  if (rp_file_check_free (output, options->overwrite, error)
      && open_input (&self, input, cancellable, error) && rp_file_make_parent (output, error)
      && rp_draft_open (&draft, output, error) && open_output (&self, draft.path, error)
      && take_packets (&self, cancellable, error) && finish_output (&self, error)
      && rp_draft_publish (&draft, output, options->overwrite, error))
    return g_strv_builder_end (self.notes);

  return NULL;
}

static RpVideoFormat
get_format (const RpBatchKind *kind)
{
  RpVideoFormat format;

  rp_video_format_parse (kind->extension, &format);
  return format;
}

static gboolean
is_video (const char *path)
{
  return rp_video_format_for_path (path, &(RpVideoFormat){ 0 });
}

static gboolean
is_current (const RpBatchKind *kind, const char *path)
{
  return has_format (path, get_format (kind));
}

static void
convert_item (const RpBatchKind *kind, RpBatchItem *item, const RpBatchOrder *order, GError **error)
{
  item->notes = rp_video_convert (item->input, item->output,
                                  &(RpConvertOptions){ get_format (kind), order->overwrite,
                                                       order->progress, order->progress_data },
                                  order->cancellable, error);
}

const RpBatchKind *
rp_video_format_get_batch_kind (RpVideoFormat format)
{
  static const RpBatchKind kinds[RP_N_VIDEO_FORMATS] = {
    [RP_VIDEO_MP4] = { "mp4", is_video, is_current, convert_item, 1 },
    [RP_VIDEO_MKV] = { "mkv", is_video, is_current, convert_item, 1 },
    [RP_VIDEO_WEBM] = { "webm", is_video, is_current, convert_item, 1 },
    [RP_VIDEO_MOV] = { "mov", is_video, is_current, convert_item, 1 },
  };

  return &kinds[format];
}
