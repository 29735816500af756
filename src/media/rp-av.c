#include "media/rp-av-private.h"

#include <glib/gi18n.h>

#define HAS_CODED_SIDE_DATA (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT (60, 31, 100))

gboolean
rp_av_check (int result, RpMediaError code, const char *what, GError **error)
{
  if (result < 0)
    g_set_error (error, RP_MEDIA_ERROR, code, "%s: %s", what, av_err2str (result));

  return result >= 0;
}

char *
rp_av_dup_url (const char *path)
{
  return g_strconcat ("file:", path, NULL);
}

RpAvInput *
rp_av_input_open_as (const char *path, const char *formats, const char *damage, GError **error)
{
  static gsize is_quiet;
  g_autofree char *url = rp_av_dup_url (path);
  AVDictionary *options = NULL;
  RpAvInput *input = NULL;
  int result;

  if (g_once_init_enter (&is_quiet))
    {
      av_log_set_level (AV_LOG_QUIET);
      g_once_init_leave (&is_quiet, TRUE);
    }

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND, _ ("There is no such file"));
      return NULL;
    }

  av_dict_set (&options, "format_whitelist", formats, 0);
  av_dict_set (&options, "protocol_whitelist", "file", 0);
  result = avformat_open_input (&input, url, NULL, &options);
  av_dict_free (&options);

  if (result == AVERROR_INVALIDDATA || result == AVERROR (EINVAL) || result == AVERROR_EOF)
    g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED, damage);
  else
    rp_av_check (result, RP_MEDIA_ERROR_FAILED, _ ("It cannot be read"), error);

  return input;
}

RpAvInput *
rp_av_input_open (const char *path, GError **error)
{
  return rp_av_input_open_as (path, "mov,matroska",
                              _ ("It is damaged, or not an MP4, MKV, WebM or MOV video"), error);
}

gboolean
rp_av_input_is_matroska (const RpAvInput *input)
{
  return g_str_has_prefix (input->iformat->name, "matroska");
}

const gint32 *
rp_av_stream_get_display_matrix (const AVStream *stream)
{
#if HAS_CODED_SIDE_DATA
  const AVPacketSideData *found =
    av_packet_side_data_get (stream->codecpar->coded_side_data,
                             stream->codecpar->nb_coded_side_data, AV_PKT_DATA_DISPLAYMATRIX);
  const gint32 *matrix = found != NULL ? (gconstpointer) found->data : NULL;
#else
  const gint32 *matrix =
    (gconstpointer) av_stream_get_side_data (stream, AV_PKT_DATA_DISPLAYMATRIX, NULL);
#endif

  return matrix != NULL && (matrix[0] <= 0 || matrix[4] <= 0) ? matrix : NULL;
}

/* Later versions keep it with the codec's parameters, and copy it with them. */
gboolean
rp_av_stream_copy_side_data (AVStream *to, const AVStream *from)
{
#if !HAS_CODED_SIDE_DATA
  for (int i = 0; i < from->nb_side_data; i++)
    {
      guint8 *data = av_stream_new_side_data (to, from->side_data[i].type, from->side_data[i].size);

      if (data == NULL)
        return FALSE;
      memcpy (data, from->side_data[i].data, from->side_data[i].size);
    }
#endif

  return TRUE;
}

const char *
rp_video_format_get_muxer (RpVideoFormat format)
{
  return format == RP_VIDEO_MKV ? "matroska" : rp_video_format_get_name (format);
}

/* A cut that was made without encoding keeps the frames back to a key frame, and hides them. */
static gboolean
hides_frames (const AVStream *stream)
{
  for (int i = 0; i < avformat_index_get_entries_count (stream); i++)
    if (avformat_index_get_entry ((AVStream *) stream, i)->flags & AVINDEX_DISCARD_FRAME)
      return stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO;

  return FALSE;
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

  /* Matroska cannot hide frames, and its field for a rotation is unknown to most players. */
  if (rp_video_format_is_matroska (format)
      && (hides_frames (stream) || rp_av_stream_get_display_matrix (stream) != NULL))
    return FALSE;

  if (format != RP_VIDEO_MKV)
    return strstr (codecs[format], word) != NULL;

  return codec->codec_type == AVMEDIA_TYPE_ATTACHMENT
         || avformat_query_codec (av_guess_format ("matroska", NULL, NULL), codec->codec_id,
                                  FF_COMPLIANCE_NORMAL)
              == 1;
}
