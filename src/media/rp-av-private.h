#pragma once

#include <gio/gio.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

#include "media/rp-video-format.h"

G_BEGIN_DECLS

/* FFmpeg in GLib's manner, and what we know of its containers. */

typedef AVFormatContext RpAvInput;

static inline void
rp_av_input_close (RpAvInput *input)
{
  avformat_close_input (&input);
}

static inline void
rp_av_packet_free (AVPacket *packet)
{
  av_packet_free (&packet);
}

static inline void
rp_av_frame_free (AVFrame *frame)
{
  av_frame_free (&frame);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVFrame, rp_av_frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (RpAvInput, rp_av_input_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVPacket, rp_av_packet_free)

/* Returns whether `result`, from FFmpeg, is a success. If not, the error is `what` and its cause.
 */
gboolean rp_av_check (int result, RpMediaError code, const char *what, GError **error);

/* FFmpeg's name for a file, whatever its path looks like. */
char *rp_av_dup_url (const char *path);
/* Opens only the listed formats, so that no file can lead to other files or to the network. Any
 * other fails with the message `damage`. */
RpAvInput *rp_av_input_open_as (const char *path, const char *formats, const char *damage,
                                GError **error);
/* As one of our four containers. */
RpAvInput *rp_av_input_open (const char *path, GError **error);
gboolean rp_av_input_is_matroska (const RpAvInput *input);

/* Nine numbers that turn and mirror the picture, or NULL if it is shown as it is stored. */
const gint32 *rp_av_stream_get_display_matrix (const AVStream *stream);
gboolean rp_av_stream_copy_side_data (AVStream *to, const AVStream *from);

static inline gboolean
rp_video_format_is_matroska (RpVideoFormat format)
{
  return format == RP_VIDEO_MKV || format == RP_VIDEO_WEBM;
}

const char *rp_video_format_get_muxer (RpVideoFormat format);
/* Whether the stream can be stored as it is, and players of the format expect such a thing. */
gboolean rp_video_format_accepts (RpVideoFormat format, const AVStream *stream);

G_END_DECLS
