#pragma once

#include <gio/gio.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>

#include "media/rp-video-format.h"

/* Wraps FFmpeg with GError and g_autoptr, and holds facts about its container formats. */

typedef AVFormatContext RpAvInput;

/* Sound may outlast the picture by this many seconds only because of how it is packed. */
#define RP_SOUND_OVERHANG 0.2

void rp_av_input_close (RpAvInput *input);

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

/* Keeps FFmpeg from printing. */
void rp_av_init (void);

/* Returns whether `result`, from FFmpeg, is a success. If not, the error is `what` and its cause.
 */
gboolean rp_av_check (int result, RpMediaError code, const char *what, GError **error);

/* FFmpeg's name for a file, whatever its path looks like. */
char *rp_av_dup_url (const char *path);
/* Opens a file, and keeps FFmpeg from following it to other files or to the network. `formats`
 * lists demuxers, or is NULL for any. A file of another format fails with the message `damage`. */
RpAvInput *rp_av_input_open (const char *path, const char *formats, const char *damage,
                             GError **error);
/* Whether one of the listed demuxers reads it, as in "mov,matroska". */
gboolean rp_av_input_is (const RpAvInput *input, const char *formats);

/* The time from which a user counts in a video, in seconds on the file's own clock. It is the first
 * frame's, unless the file starts clearly before its picture does. */
double rp_av_input_get_origin (const RpAvInput *input, const AVStream *picture);

/* `size` may be NULL. */
gconstpointer rp_av_stream_get_side_data (const AVStream *stream, enum AVPacketSideDataType type,
                                          gsize *size);
void rp_av_stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type,
                                 gconstpointer data, gsize size);
/* Nine numbers that turn and mirror the picture, or NULL if it is shown as it is stored. */
const gint32 *rp_av_stream_get_display_matrix (const AVStream *stream);
/* As swr_convert_frame(), but `from` may be of another kind than the last frame. */
int rp_av_convert_sound (SwrContext *converter, AVFrame *to, const AVFrame *from);
/* The value of a tag, or "". */
const char *rp_av_get_tag (const AVDictionary *tags, const char *key);

static inline gboolean
rp_video_format_is_matroska (RpVideoFormat format)
{
  return format == RP_VIDEO_MKV || format == RP_VIDEO_WEBM;
}

const char *rp_video_format_get_muxer (RpVideoFormat format);
