#include "media/rp-av-private.h"

#include <glib/gi18n.h>
#include <libavutil/avstring.h>

#include "media/rp-av-file-private.h"
#include "util/rp-error.h"

#define HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT (60, 31, 100))

/* Playlists, descriptions of network streams, and scripts. */
#define INDIRECT_FORMATS "concat,hls,dash,imf,sdp,vobsub,dvdvideo,avisynth,vapoursynth"

void
rp_av_init (void)
{
  static gsize is_quiet;

  if (g_once_init_enter (&is_quiet))
    {
      av_log_set_level (AV_LOG_QUIET);
      g_once_init_leave (&is_quiet, TRUE);
    }
}

gboolean
rp_av_check (int result, RpMediaError code, const char *what, GError **error)
{
  return result >= 0 || rp_fail (error, RP_MEDIA_ERROR, code, "%s: %s", what, av_err2str (result));
}

char *
rp_av_dup_url (const char *path)
{
  return g_strconcat ("file:", path, NULL);
}

static gboolean
is_one_of (const AVInputFormat *format, const char *formats)
{
  return av_match_list (format->name, formats, ',') > 0;
}

/* The demuxer is handed the open file, and is allowed no protocol with which to open another. */
static int
open_demuxer (RpAvInput **input, AVIOContext *file, const AVInputFormat *format, int score)
{
  AVDictionary *options = NULL;
  int result;

  *input = avformat_alloc_context ();
  (*input)->pb = file;
  av_dict_set (&options, "protocol_whitelist", "none", 0);
  av_dict_set (&options, "export_xmp", "1", 0);
  result = avformat_open_input (input, "", format, &options);
  av_dict_free (&options);
  if (result >= 0)
    (*input)->probe_score = score;
  return result;
}

RpAvInput *
rp_av_input_open (const char *path, const char *formats, const char *damage, GError **error)
{
  const AVInputFormat *format = NULL;
  RpAvInput *input = NULL;
  AVIOContext *file;
  int result;

  rp_av_init ();

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return rp_fail_null (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such file"));

  file = rp_av_file_open (path, error);
  if (file == NULL)
    return NULL;

  result = av_probe_input_buffer2 (file, &format, path, NULL, 0, 0);
  if (result >= 0
      && (is_one_of (format, INDIRECT_FORMATS) || (format->flags & AVFMT_NOFILE)
          || (formats != NULL && !is_one_of (format, formats))))
    result = AVERROR_INVALIDDATA;

  if (result >= 0 && (result = open_demuxer (&input, file, format, result)) >= 0)
    return input;

  if (file->error == 0)
    g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED, damage);
  else
    rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("It cannot be read"), error);

  rp_av_file_close (file);
  return NULL;
}

void
rp_av_input_close (RpAvInput *input)
{
  AVIOContext *file = input->pb;

  avformat_close_input (&input);
  rp_av_file_close (file);
}

gboolean
rp_av_input_is (const RpAvInput *input, const char *formats)
{
  return is_one_of (input->iformat, formats);
}

double
rp_av_input_get_origin (const RpAvInput *input, const AVStream *picture)
{
  double start =
    input->start_time != AV_NOPTS_VALUE ? (double) input->start_time / AV_TIME_BASE : 0;
  double first = picture->start_time != AV_NOPTS_VALUE
                   ? (double) picture->start_time * av_q2d (picture->time_base)
                   : start;

  return first - start > RP_SOUND_OVERHANG ? start : first;
}

gconstpointer
rp_av_stream_get_side_data (const AVStream *stream, enum AVPacketSideDataType type, gsize *size)
{
#if HAS_CODED_SIDE_DATA
  const AVPacketSideData *found = av_packet_side_data_get (
    stream->codecpar->coded_side_data, stream->codecpar->nb_coded_side_data, type);

  if (size != NULL)
    *size = found != NULL ? found->size : 0;
  return found != NULL ? found->data : NULL;
#else
  return av_stream_get_side_data (stream, type, size);
#endif
}

void
rp_av_stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type, gconstpointer data,
                            gsize size)
{
#if HAS_CODED_SIDE_DATA
  AVPacketSideData *added = av_packet_side_data_new (
    &stream->codecpar->coded_side_data, &stream->codecpar->nb_coded_side_data, type, size, 0);
  guint8 *copy = added != NULL ? added->data : NULL;
#else
  guint8 *copy = av_stream_new_side_data (stream, type, size);
#endif

  if (copy != NULL)
    memcpy (copy, data, size);
}

const gint32 *
rp_av_stream_get_display_matrix (const AVStream *stream)
{
  const gint32 *matrix = rp_av_stream_get_side_data (stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);

  return matrix != NULL && (matrix[0] <= 0 || matrix[4] <= 0) ? matrix : NULL;
}

int
rp_av_convert_sound (SwrContext *converter, AVFrame *to, const AVFrame *from)
{
  if (swr_convert_frame (converter, to, from) >= 0)
    return 0;

  swr_close (converter);
  return swr_convert_frame (converter, to, from);
}

const char *
rp_av_get_tag (const AVDictionary *tags, const char *key)
{
  const AVDictionaryEntry *tag = av_dict_get (tags, key, NULL, 0);

  return tag != NULL ? tag->value : "";
}

const char *
rp_video_format_get_muxer (RpVideoFormat format)
{
  return format == RP_VIDEO_MKV ? "matroska" : rp_video_format_get_name (format);
}
