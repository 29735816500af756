#include "media/convert/rp-source-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "media/convert/rp-mp4-boxes-private.h"
#include "util/rp-error.h"

/* A clock that moves by more than this was set anew, as where two recordings were joined. */
#define JUMP_BACK_SECONDS 0.5
#define JUMP_AHEAD_SECONDS 10.0

#define THOROUGH_BYTES (256 << 20)
#define THOROUGH_SECONDS 3600

/* FFmpeg reads still pictures and plain text as videos of one frame. */
#define STILL_FORMATS "image2,image2pipe,ico,tty,bin,adf,idf,xbin,fits"

static GPrivate reading_source;

/* Most demuxers step over damage, and tell of it only in their log. */
static void
watch_log (gpointer context, int level, const char *format, va_list arguments)
{
  RpSource *self = g_private_get (&reading_source);

  if (self != NULL && context == self->input && level <= AV_LOG_ERROR && self->trouble_at < 0)
    self->trouble_at = avio_tell (self->input->pb);
}

RpAvInput *
rp_source_open_input (const char *path, GError **error)
{
  static const char *const still_brands[] = { "heic", "heix", "mif1", "avif", NULL };
  const char *damage = _ ("It is damaged, or not a video");
  g_autoptr (RpAvInput) input = rp_av_input_open (path, NULL, damage, error);

  if (input == NULL)
    return NULL;

  if (rp_av_input_is (input, STILL_FORMATS) || g_str_has_suffix (input->iformat->name, "_pipe")
      || g_strv_contains (still_brands, rp_av_get_tag (input->metadata, "major_brand")))
    return rp_fail_null (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED, "%s", damage);

  return g_steal_pointer (&input);
}

gboolean
rp_picture_check_size (int width, int height, GError **error)
{
  return (MAX (width, height) <= RP_VIDEO_MAX_WIDTH && MIN (width, height) <= RP_VIDEO_MAX_HEIGHT)
         || rp_fail (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_OVER_LIMIT,
                     _ ("Its picture is larger than the limit of %d×%d"), RP_VIDEO_MAX_WIDTH,
                     RP_VIDEO_MAX_HEIGHT);
}

static gboolean
check_sizes (const RpAvInput *input, GError **error)
{
  for (guint i = 0; i < input->nb_streams; i++)
    if (!(input->streams[i]->disposition & AV_DISPOSITION_ATTACHED_PIC)
        && !rp_picture_check_size (input->streams[i]->codecpar->width,
                                   input->streams[i]->codecpar->height, error))
      return FALSE;

  return TRUE;
}

/* AVI and MPEG files leave out the times of some frames. FFmpeg can work them out for the older
 * codecs, but gets them wrong for those that reorder frames freely. */
static gboolean
can_infer_times (const RpAvInput *input)
{
  for (guint i = 0; i < input->nb_streams; i++)
    if (input->streams[i]->codecpar->codec_id == AV_CODEC_ID_H264
        || input->streams[i]->codecpar->codec_id == AV_CODEC_ID_HEVC)
      return FALSE;

  return rp_av_input_is (input, "avi,mpeg,mpegts,mpegvideo,m4v,asf");
}

static gboolean
find_streams (RpSource *self, gboolean thorough, GError **error)
{
  RpAvInput *input = self->input;
  guint n_streams = input->nb_streams;
  g_autofree AVDictionary **options = g_new0 (AVDictionary *, n_streams);
  int result;

  if (thorough)
    {
      input->probesize = THOROUGH_BYTES;
      input->max_analyze_duration = (gint64) THOROUGH_SECONDS * AV_TIME_BASE;
    }

  /* The frames that this decodes are not shown, and are most of the cost of copying a short clip.
   */
  for (guint i = 0; i < n_streams; i++)
    av_dict_set (&options[i], "skip_loop_filter", "all", 0);

  g_private_set (&reading_source, self);
  result = avformat_find_stream_info (input, options);
  g_private_set (&reading_source, NULL);

  for (guint i = 0; i < n_streams; i++)
    av_dict_free (&options[i]);

  if (can_infer_times (input))
    input->flags |= AVFMT_FLAG_GENPTS;

  return rp_av_check (result, RP_MEDIA_ERROR_DAMAGED, _ ("It cannot be read"), error);
}

static gboolean
set_clocks (RpSource *self, RpPeriod span, GCancellable *cancellable, GError **error)
{
  RpAvInput *input = self->input;
  g_autofree RpFrameTimes **times = g_new0 (RpFrameTimes *, input->nb_streams);
  gboolean success;

  /* A start before 0 is sound that only primes the decoder, except on a clock that wraps around. */
  if (input->start_time != AV_NOPTS_VALUE && (input->start_time > 0 || self->is_broadcast))
    self->start = input->start_time;
  self->offset = (double) -self->start / AV_TIME_BASE;

  self->has_skipped = span.from > 0;
  span = (RpPeriod){ self->has_skipped ? span.from - self->offset : 0, span.to - self->offset };
  rp_av_input_skip_to (input, span.from);
  success = !rp_av_input_is (input, "matroska,flv,nut")
            || rp_frame_times_read (self->path, input, span, times, cancellable, error);

  /* A recording that was never closed states no length, and is taken for as long as it is. */
  if (input->duration > 0 && input->duration_estimation_method == AVFMT_DURATION_FROM_STREAM
      && !self->is_fragmented)
    self->length = (double) input->duration / AV_TIME_BASE + (self->is_mov ? 0 : self->offset);

  self->n_streams = input->nb_streams;
  self->streams = g_new0 (RpSourceStream, self->n_streams);

  for (guint i = 0; i < self->n_streams; i++)
    {
      const AVStream *stream = input->streams[i];
      gboolean is_even = av_cmp_q (stream->avg_frame_rate, stream->r_frame_rate) == 0;

      self->streams[i] = (RpSourceStream){
        .time_base = times[i] != NULL ? times[i]->time_base : stream->time_base,
        .rate = times[i] != NULL ? times[i]->rate
                : is_even        ? stream->avg_frame_rate
                                 : (AVRational){ 0, 1 },
        .times = times[i],
        .position = NAN,
        .offset = self->offset,
      };
    }

  return success;
}

RpSource *
rp_source_open (const char *path, gboolean thorough, RpPeriod span, RpNotes *notes,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (RpSource) self = g_new (RpSource, 1);

  *self = (RpSource){ .path = g_strdup (path),
                      .input = rp_source_open_input (path, error),
                      .notes = notes,
                      .trouble_at = -1,
                      .first_damage = NAN,
                      .last_damage = NAN };
  if (self->input == NULL)
    return NULL;

  /* Each time, since GStreamer's libav plugin puts its own in place when it is loaded. */
  av_log_set_callback (watch_log);

  self->is_broadcast = rp_av_input_is (self->input, "mpegts,mpeg,live_flv");
  self->is_mov = rp_av_input_is (self->input, "mov");
  if (self->is_mov)
    {
      self->is_fragmented = rp_mp4_is_fragmented (path);
      rp_mp4_read_track_names (path, self->input);
    }

  if (!check_sizes (self->input, error) || !find_streams (self, thorough, error)
      || !check_sizes (self->input, error) || !set_clocks (self, span, cancellable, error))
    return NULL;

  return g_steal_pointer (&self);
}

void
rp_source_free (RpSource *self)
{
  for (guint i = 0; i < self->n_streams; i++)
    g_clear_pointer (&self->streams[i].times, rp_frame_times_free);

  g_clear_pointer (&self->input, rp_av_input_close);
  g_free (self->streams);
  g_free (self->path);
  g_free (self);
}

RpAvInput *
rp_source_reopen_input (const RpSource *self, GError **error)
{
  RpAvInput *input = rp_source_open_input (self->path, error);

  /* Formats without a header number their streams, and cut their packets, as they find them. */
  if (input != NULL && ((input->ctx_flags & AVFMTCTX_NOHEADER) || self->is_broadcast))
    {
      input->probesize = self->input->probesize;
      input->max_analyze_duration = self->input->max_analyze_duration;
      avformat_find_stream_info (input, NULL);
    }

  return input;
}

static gboolean
is_jump (const RpSource *self, const RpSourceStream *stream, double time)
{
  return time < stream->position - JUMP_BACK_SECONDS
         || (self->is_broadcast && self->end > 0 && time > self->end + JUMP_AHEAD_SECONDS);
}

/* The first stream to meet a jump says where the new part goes, and the others follow it, so that
 * they stay in step. */
static void
follow_clock (RpSource *self, RpSourceStream *stream, double stored_time)
{
  if (is_jump (self, stream, stored_time + stream->offset))
    {
      if (stream->n_splices == self->n_splices
          || is_jump (self, stream, stored_time + self->offset))
        {
          if (self->n_splices++ == 0)
            rp_notes_add (self->notes, _ ("Its clock jumps at %.1f s; the parts were joined"),
                          self->end);
          self->offset = self->end - stored_time;
        }

      stream->offset = self->offset;
      stream->n_splices = self->n_splices;
    }

  stream->position = stored_time + stream->offset;
}

static void
set_times (RpSource *self, RpSourceStream *stream, AVPacket *packet, gboolean is_continuous)
{
  double tick = av_q2d (stream->time_base);
  AVRational stored = self->input->streams[packet->stream_index]->time_base;
  gint64 shift;

  if (self->has_skipped && stream->times != NULL && stream->n_packets == 0)
    stream->n_packets = rp_frame_times_find (stream->times, (double) packet->pts * av_q2d (stored));

  if (stream->times != NULL && packet->pts != AV_NOPTS_VALUE
      && stream->n_packets < stream->times->shown->len)
    rp_frame_times_apply (stream->times, stream->n_packets++, packet);
  else if (stream->times == NULL)
    stream->n_packets++;
  else
    av_packet_rescale_ts (packet, stored, stream->time_base);

  if (!is_continuous)
    stream->offset = self->offset;
  else if (packet->dts != AV_NOPTS_VALUE && !self->is_mov)
    follow_clock (self, stream, (double) packet->dts * tick);

  shift = llround (stream->offset / tick);
  if (packet->pts != AV_NOPTS_VALUE)
    packet->pts = av_sat_add64 (packet->pts, shift);
  if (packet->dts != AV_NOPTS_VALUE)
    packet->dts = av_sat_add64 (packet->dts, shift);
}

/* A broadcast has every frame of its rate, and its own check misses one loss in sixteen. */
static gboolean
has_lost_frames (const RpSource *self, const RpSourceStream *stream, double last_position)
{
  return self->is_broadcast && self->n_splices == 0 && stream->rate.num > 0
         && (stream->position - last_position) * av_q2d (stream->rate) > 1 + RP_LEAST_LOST_FRAMES;
}

static void
take_packet (RpSource *self, AVPacket *packet)
{
  enum AVMediaType type = self->input->streams[packet->stream_index]->codecpar->codec_type;
  RpSourceStream *stream = &self->streams[packet->stream_index];
  gboolean is_continuous = type == AVMEDIA_TYPE_VIDEO || type == AVMEDIA_TYPE_AUDIO;
  double tick = av_q2d (stream->time_base), time;
  double last_position = stream->position;
  gint64 ticks;

  set_times (self, stream, packet, is_continuous);
  if (!is_continuous || (packet->flags & AV_PKT_FLAG_DISCARD))
    return;

  if (type == AVMEDIA_TYPE_VIDEO && has_lost_frames (self, stream, last_position))
    rp_source_report_damage (self, last_position);

  ticks = packet->pts != AV_NOPTS_VALUE ? packet->pts : packet->dts;
  time = ticks != AV_NOPTS_VALUE ? (double) ticks * tick : stream->end;

  if (type == AVMEDIA_TYPE_AUDIO && !stream->has_gap && stream->end > 0 && packet->duration > 0
      && time > stream->end + RP_LEAST_GAP_SECONDS)
    {
      stream->has_gap = TRUE;
      rp_notes_add (self->notes, _ ("The sound of stream %d is missing from %.1f s to %.1f s"),
                    packet->stream_index, stream->end, time);
    }

  stream->end = MAX (stream->end, time + (double) MAX (packet->duration, 1) * tick);
  self->end = MAX (self->end, stream->end);
  self->time = time;
}

/* Returns FALSE for a packet that the end of the file cut off. */
static gboolean
check_packet (RpSource *self, const AVPacket *packet)
{
  if ((packet->flags & AV_PKT_FLAG_CORRUPT) && !self->is_broadcast)
    {
      self->trouble_at = MAX (self->trouble_at, packet->pos + packet->size);
      return FALSE;
    }

  if (self->trouble_at >= 0 && packet->pos >= self->trouble_at)
    {
      rp_source_report_damage (self, self->time);
      self->trouble_at = -1;
    }
  else if (packet->flags & AV_PKT_FLAG_CORRUPT)
    rp_source_report_damage (self, self->time);

  self->read_to = MAX (self->read_to, packet->pos + packet->size);
  return TRUE;
}

gboolean
rp_source_read (RpSource *self, AVPacket *packet)
{
  int result;

  g_private_set (&reading_source, self);
  do
    {
      av_packet_unref (packet);
      result = av_read_frame (self->input, packet);
    }
  while (result >= 0 && !check_packet (self, packet));
  g_private_set (&reading_source, NULL);

  if (result < 0)
    self->is_cut = result != AVERROR_EOF || self->trouble_at >= 0;
  else if ((guint) packet->stream_index < self->n_streams)
    take_packet (self, packet);

  return result >= 0;
}

double
rp_source_get_fraction (const RpSource *self)
{
  gint64 size = self->length > 0 ? 0 : avio_size (self->input->pb);

  return fmin (size > 0 ? (double) self->read_to / (double) size : self->end / self->length, 1);
}
