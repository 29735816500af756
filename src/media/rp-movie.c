#include "media/rp-movie.h"

#include <glib/gi18n.h>
#include <math.h>

#include "media/rp-image-private.h"

/* Seconds ahead from which a seek is likely to be quicker than decoding on. */
#define FAR_AHEAD 3
/* Containers round their times to as much as this. */
#define TIME_SLACK 0.001
#define N_THREADS 2
#define USUAL_RATE ((AVRational){ 25, 1 })

struct _RpMovie
{
  RpAvInput *input;
  const AVStream *stream;
  AVCodecContext *decoder;
  struct SwsContext *scaler;
  AVFrame *shown; /* either may be empty */
  AVFrame *next;
  double start;        /* the timestamp of time 0 */
  gint64 frame_length; /* in the stream's time base */
  gint64 due;          /* the timestamp for a frame that has none */
  gboolean is_first;   /* nothing comes before `shown` */
  gboolean is_converted;
  RpPicture picture;
};

static gboolean
open_decoder (RpMovie *self)
{
  const AVCodec *codec;
  AVRational rate;
  int index = avformat_find_stream_info (self->input, NULL) >= 0
                ? av_find_best_stream (self->input, AVMEDIA_TYPE_VIDEO, -1, -1, &codec, 0)
                : -1;

  if (index < 0)
    return FALSE;

  self->stream = self->input->streams[index];
  rate = av_guess_frame_rate (self->input, self->input->streams[index], NULL);
  self->frame_length = av_rescale_q (1, av_inv_q (rate.num > 0 && rate.den > 0 ? rate : USUAL_RATE),
                                     self->stream->time_base);
  self->due = self->stream->start_time != AV_NOPTS_VALUE ? self->stream->start_time : 0;
  self->start = (double) self->due;
  self->decoder = avcodec_alloc_context3 (codec);
  self->decoder->max_pixels = RP_IMAGE_MAX_PIXELS;
  self->decoder->thread_count = N_THREADS;
  return avcodec_parameters_to_context (self->decoder, self->stream->codecpar) >= 0
         && avcodec_open2 (self->decoder, codec, NULL) >= 0;
}

/* Leaves `next` empty at the end. Damaged packets are passed over. */
static void
decode_next (RpMovie *self)
{
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  gboolean has_more = TRUE;

  while (avcodec_receive_frame (self->decoder, self->next) < 0 && has_more)
    {
      has_more = av_read_frame (self->input, packet) >= 0;
      if (!has_more || packet->stream_index == self->stream->index)
        avcodec_send_packet (self->decoder, has_more ? packet : NULL);
      av_packet_unref (packet);
    }

  if (self->next->best_effort_timestamp == AV_NOPTS_VALUE)
    self->next->best_effort_timestamp = self->due;
  self->due = av_sat_add64 (self->next->best_effort_timestamp, MAX (self->frame_length, 1));
}

static gboolean
is_empty (const AVFrame *frame)
{
  return frame->data[0] == NULL;
}

static void
step (RpMovie *self)
{
  av_frame_unref (self->shown);
  av_frame_move_ref (self->shown, self->next);
  self->is_first = self->is_converted = FALSE;
  decode_next (self);
}

static RpMovie *
open_movie (const char *path, const char *formats, GError **error)
{
  const char *damage = _ ("It is damaged, or not a video");
  g_autoptr (RpMovie) self = g_new0 (RpMovie, 1);

  self->shown = av_frame_alloc ();
  self->next = av_frame_alloc ();
  self->input = rp_av_input_open (path, formats, damage, error);
  if (self->input == NULL)
    return NULL;

  if (open_decoder (self))
    decode_next (self);
  if (is_empty (self->next))
    {
      g_set_error_literal (error, RP_MEDIA_ERROR, RP_MEDIA_ERROR_DAMAGED, damage);
      return NULL;
    }

  step (self);
  self->is_first = TRUE;
  return g_steal_pointer (&self);
}

RpMovie *
rp_movie_open (const char *path, GError **error)
{
  return open_movie (path, "mov,matroska,avi,asf,ogg,mpeg,flv,gif", error);
}

RpMovie *
rp_movie_open_footage (const char *path, GError **error)
{
  RpMovie *self = open_movie (path, NULL, error);

  if (self != NULL)
    self->start =
      rp_av_input_get_origin (self->input, self->stream) / av_q2d (self->stream->time_base);
  return self;
}

void
rp_movie_free (RpMovie *self)
{
  av_frame_free (&self->shown);
  av_frame_free (&self->next);
  sws_freeContext (self->scaler);
  avcodec_free_context (&self->decoder);
  g_clear_pointer (&self->input, rp_av_input_close);
  g_free (self->picture.pixels);
  g_free (self);
}

double
rp_movie_get_length (RpMovie *self)
{
  return self->stream->duration > 0
           ? (double) self->stream->duration * av_q2d (self->stream->time_base)
           : (double) MAX (self->input->duration, 0) / AV_TIME_BASE;
}

static double
get_time (const RpMovie *self, const AVFrame *frame)
{
  return ((double) frame->best_effort_timestamp - self->start) * av_q2d (self->stream->time_base);
}

static gboolean
has_begun (const RpMovie *self, const AVFrame *frame, double time)
{
  return !is_empty (frame) && get_time (self, frame) <= time + TIME_SLACK;
}

/* Some containers land past the goal, so it is moved back until a frame has begun by `time`. */
static void
seek (RpMovie *self, double time)
{
  double goal = time;

  for (guint attempt = 0;; attempt++)
    {
      self->due = (gint64) (self->start + goal / av_q2d (self->stream->time_base));
      av_seek_frame (self->input, self->stream->index, self->due, AVSEEK_FLAG_BACKWARD);
      avcodec_flush_buffers (self->decoder);
      decode_next (self);
      step (self);
      if (has_begun (self, self->shown, time))
        return;

      if (goal <= 0)
        {
          self->is_first = TRUE;
          return;
        }
      goal = fmax (time - exp2 (attempt), 0);
    }
}

const RpPicture *
rp_movie_get_picture (RpMovie *self, double time, int width, int height, gboolean *is_new)
{
  double scale;

  time = fmin (fmax (time, 0), 1e6);
  if ((!has_begun (self, self->shown, time) && !self->is_first)
      || has_begun (self, self->next, time - FAR_AHEAD))
    seek (self, time);
  while (has_begun (self, self->next, time))
    step (self);

  if (is_empty (self->shown))
    return NULL;

  scale =
    fmin (fmax ((double) width / self->shown->width, (double) height / self->shown->height), 1);
  width = (int) fmax (round (self->shown->width * scale), 1);
  height = (int) fmax (round (self->shown->height * scale), 1);
  if (width != self->picture.width || height != self->picture.height)
    {
      g_free (self->picture.pixels);
      self->picture = rp_picture_allocate (width, height);
      self->is_converted = FALSE;
    }

  *is_new = !self->is_converted;
  if (*is_new)
    self->is_converted = rp_av_frame_to_picture (self->shown, &self->scaler, &self->picture);
  return self->is_converted ? &self->picture : NULL;
}

void
rp_movie_get_frame_span (RpMovie *self, double *start, double *end)
{
  *start = get_time (self, self->shown);
  *end = is_empty (self->next)
           ? *start + (double) self->frame_length * av_q2d (self->stream->time_base)
           : get_time (self, self->next);
}

double
rp_movie_get_shape (RpMovie *self, int turn[4])
{
  static const gint32 upright[5] = { 1, 0, 0, 0, 1 };
  const AVCodecParameters *codec = self->stream->codecpar;
  const gint32 *stored = rp_av_stream_get_display_matrix (self->stream);
  const gint32 *matrix = stored != NULL ? stored : upright;
  AVRational aspect = av_guess_sample_aspect_ratio (self->input, (AVStream *) self->stream, NULL);
  double shape =
    (aspect.num > 0 ? av_q2d (aspect) : 1) * MAX (codec->width, 1) / MAX (codec->height, 1);

  for (int i = 0; i < 4; i++)
    turn[i] = CLAMP (matrix[i + i / 2], -1, 1);
  return turn[0] != 0 ? shape : 1 / shape;
}
