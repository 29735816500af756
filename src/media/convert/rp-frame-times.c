#include "media/convert/rp-frame-times-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define TIME(array, index) g_array_index (array, gint64, index)
/* Fine enough to place the first frame where it was. */
#define MIN_TICKS_PER_SECOND 10000
#define MAX_RATE 500
/* Well past any reordering. */
#define PACKETS_PAST_SPAN 64

static int
compare_times (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

static double
count_frames (const RpFrameTimes *self, AVRational rate, gint64 time)
{
  return ((double) time - (double) TIME (self->sorted, 0)) * av_q2d (self->time_base)
         * av_q2d (rate);
}

/* Frames may be missing, as when a recorder dropped some, but the rest must be on the grid. Each
 * time and the first have been rounded, which makes one tick of error in all. */
static gboolean
fits_rate (const RpFrameTimes *self, AVRational rate)
{
  double tolerance = 1.01 * av_q2d (self->time_base) * av_q2d (rate), previous = -1;

  for (guint i = 0; i < self->sorted->len; i++)
    {
      double frames = count_frames (self, rate, TIME (self->sorted, i));

      if (fabs (frames - round (frames)) > tolerance || round (frames) <= previous)
        return FALSE;
      previous = round (frames);
    }

  return TRUE;
}

/* The stated rate comes from a frame's length in nanoseconds, so 60000/1001 arrives as 19001/317.
 */
static AVRational
find_rate (const RpFrameTimes *self, AVRational stated)
{
  double value = stated.num > 0 && stated.den > 0 ? av_q2d (stated) : 0;

  if (value >= 1 && value <= MAX_RATE)
    {
      const AVRational rates[] = { { (int) round (value), 1 },
                                   { (int) round (value * 1.001) * 1000, 1001 },
                                   stated };

      for (guint i = 0; i < G_N_ELEMENTS (rates); i++)
        if (fabs (av_q2d (rates[i]) / value - 1) < 0.0004 && fits_rate (self, rates[i]))
          return rates[i];
    }

  return (AVRational){ 0, 1 };
}

static void
snap_to_rate (RpFrameTimes *self)
{
  int scale = MIN_TICKS_PER_SECOND / self->rate.num + 1;
  AVRational time_base = { 1, self->rate.num * scale };
  gint64 origin = av_rescale_q (TIME (self->sorted, 0), self->time_base, time_base);

  self->frame_duration = (gint64) self->rate.den * scale;
  for (guint i = 0; i < self->shown->len; i++)
    TIME (self->shown, i) =
      origin
      + llround (count_frames (self, self->rate, TIME (self->shown, i))) * self->frame_duration;

  self->time_base = time_base;
}

static void
sort (RpFrameTimes *self)
{
  g_array_append_vals (g_array_set_size (self->sorted, 0), self->shown->data, self->shown->len);
  g_array_sort (self->sorted, compare_times);
}

static void
settle (RpFrameTimes *self, const AVStream *stream)
{
  sort (self);
  self->rate = find_rate (self, stream->avg_frame_rate.num > 0 ? stream->avg_frame_rate
                                                               : stream->r_frame_rate);
  if (self->rate.num > 0)
    {
      snap_to_rate (self);
      sort (self);
    }

  /* No frame may be decoded after it is shown. */
  for (guint i = 0; i < self->shown->len; i++)
    self->reorder_delay = MAX (self->reorder_delay, TIME (self->sorted, i) - TIME (self->shown, i));
}

static RpFrameTimes *
frame_times_new (AVRational time_base)
{
  RpFrameTimes *self = g_new0 (RpFrameTimes, 1);

  self->time_base = time_base;
  self->key_time = G_MININT64;
  self->shown = g_array_new (FALSE, FALSE, sizeof (gint64));
  self->sorted = g_array_new (FALSE, FALSE, sizeof (gint64));
  return self;
}

static void
add_frame (RpFrameTimes *self, const AVPacket *packet)
{
  g_array_append_val (self->shown, packet->pts);

  if (packet->flags & AV_PKT_FLAG_KEY)
    {
      self->is_set_back |= packet->pts <= self->key_time;
      self->key_time = packet->pts;
    }
}

void
rp_av_input_skip_to (RpAvInput *input, double time)
{
  if (time > 0 && rp_av_input_is (input, "mov,matroska"))
    av_seek_frame (input, -1, llround (fmin (time, G_MAXINT) * AV_TIME_BASE), AVSEEK_FLAG_BACKWARD);
}

gboolean
rp_frame_times_read (const char *path, const RpAvInput *input, RpPeriod span, RpFrameTimes **times,
                     GCancellable *cancellable, GError **error)
{
  g_autoptr (RpAvInput) reader = rp_av_input_open (path, NULL, _ ("It cannot be read"), error);
  g_autoptr (AVPacket) packet = av_packet_alloc ();
  guint n_past = 0;

  if (reader == NULL)
    return FALSE;

  for (guint i = 0; i < reader->nb_streams; i++)
    if (reader->streams[i]->codecpar->codec_type != AVMEDIA_TYPE_VIDEO)
      reader->streams[i]->discard = AVDISCARD_ALL;

  rp_av_input_skip_to (reader, span.from);
  for (; n_past < PACKETS_PAST_SPAN && av_read_frame (reader, packet) >= 0;
       av_packet_unref (packet))
    {
      guint index = packet->stream_index;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (index >= input->nb_streams
          || input->streams[index]->codecpar->codec_type != AVMEDIA_TYPE_VIDEO
          || packet->pts == AV_NOPTS_VALUE)
        continue;

      if (times[index] == NULL)
        times[index] = frame_times_new (input->streams[index]->time_base);
      add_frame (times[index], packet);
      n_past += (double) packet->pts * av_q2d (times[index]->time_base) > span.to;
    }

  for (guint i = 0; i < input->nb_streams; i++)
    if (times[i] != NULL && times[i]->is_set_back)
      g_clear_pointer (&times[i], rp_frame_times_free);
    else if (times[i] != NULL)
      settle (times[i], input->streams[i]);

  return TRUE;
}

void
rp_frame_times_free (RpFrameTimes *self)
{
  g_array_unref (self->shown);
  g_array_unref (self->sorted);
  g_free (self);
}

guint
rp_frame_times_find (const RpFrameTimes *self, double time)
{
  double ticks = time / av_q2d (self->time_base);
  guint nearest = 0;

  for (guint i = 1; i < self->shown->len; i++)
    if (fabs ((double) TIME (self->shown, i) - ticks)
        < fabs ((double) TIME (self->shown, nearest) - ticks))
      nearest = i;

  return nearest;
}

void
rp_frame_times_apply (const RpFrameTimes *self, guint index, AVPacket *packet)
{
  guint rank = index;

  packet->pts = TIME (self->shown, index);
  packet->dts = TIME (self->sorted, index) - self->reorder_delay;
  if (TIME (self->sorted, rank) != packet->pts)
    g_array_binary_search (self->sorted, &packet->pts, compare_times, &rank);

  if (rank + 1 < self->sorted->len)
    packet->duration = TIME (self->sorted, rank + 1) - packet->pts;
  else if (self->frame_duration > 0)
    packet->duration = self->frame_duration;
}
