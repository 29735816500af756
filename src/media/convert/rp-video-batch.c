#include "media/convert/rp-video-convert.h"

#include <glib/gi18n.h>

#include "media/convert/rp-mp4-boxes-private.h"
#include "media/convert/rp-source-private.h"

static RpVideoFormat
get_format (const RpBatchKind *kind)
{
  RpVideoFormat format;

  rp_video_format_parse (kind->extension, &format);
  return format;
}

/* Such a file fails if it cannot be read, where any other is only skipped. */
static gboolean
has_video_name (const char *path)
{
  return av_match_ext (path, "mp4,m4v,mov,qt,3gp,3g2,mkv,webm,flv,f4v,ts,m2ts,mts,m2t,avi,divx,wmv,"
                             "asf,mpg,mpeg,m2v,vob,ogv,mxf,dv,nut,y4m,ivf,rm,rmvb,gif,h264,h265,"
                             "hevc");
}

static gboolean
has_picture (const RpAvInput *input)
{
  for (guint i = 0; i < input->nb_streams; i++)
    if (input->streams[i]->codecpar->codec_type == AVMEDIA_TYPE_VIDEO
        && !(input->streams[i]->disposition & AV_DISPOSITION_ATTACHED_PIC))
      return TRUE;

  return FALSE;
}

static gboolean
may_be_video (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (RpAvInput) input = NULL;

  if (has_video_name (path))
    return TRUE;

  /* A file that cannot be read may be a video, so it is left to fail. */
  input = rp_source_open_input (path, &error);
  if (g_error_matches (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_FAILED))
    return TRUE;

  return input != NULL && input->probe_score > AVPROBE_SCORE_RETRY
         && (has_picture (input)
             || ((input->ctx_flags & AVFMTCTX_NOHEADER)
                 && avformat_find_stream_info (input, NULL) >= 0 && has_picture (input)));
}

/* A recording that was never closed has no index, and gets one by being converted. */
static gboolean
is_current (const RpBatchKind *kind, const char *path)
{
  g_autoptr (RpAvInput) input = NULL;
  RpVideoFormat format;

  if (!rp_video_format_for_path (path, &format) || format != get_format (kind)
      || (input = rp_source_open_input (path, NULL)) == NULL)
    return FALSE;

  return rp_video_format_is_matroska (format)
           ? rp_av_input_is (input, "matroska") && input->duration > 0
           : rp_av_input_is (input, "mov") && !rp_mp4_is_unfinished (path);
}

static const char *
get_reason_to_skip (const RpBatchKind *kind, const char *path, gboolean is_found)
{
  if (is_found && !may_be_video (path))
    return _ ("It is not a video");

  return is_current (kind, path) ? rp_batch_describe_current () : NULL;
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
    [RP_VIDEO_MP4] = { "mp4", has_video_name, get_reason_to_skip, convert_item, 1, 0, NULL },
    [RP_VIDEO_MKV] = { "mkv", has_video_name, get_reason_to_skip, convert_item, 1, 0, NULL },
    [RP_VIDEO_WEBM] = { "webm", has_video_name, get_reason_to_skip, convert_item, 1, 0, NULL },
    [RP_VIDEO_MOV] = { "mov", has_video_name, get_reason_to_skip, convert_item, 1, 0, NULL },
  };

  return &kinds[format];
}
