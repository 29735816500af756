#include "render/sound/rp-speaker.h"

#include <glib/gi18n.h>

#include "media/rp-gst-private.h"
#include "render/sound/rp-mixer.h"

#define PIPELINE                                                                                   \
  "appsrc name=source format=time caps=" RP_MIX_CAPS                                               \
  " ! audioconvert ! audioresample ! autoaudiosink name=sink"
#define BLOCK_FRAMES (RP_MIX_RATE / 100)
#define POLL_INTERVAL (5 * GST_MSECOND)
#define SHORTEST_LOOP 0.02
/* When readings of the device stay away for longer, the time waits rather than run ahead of it. */
#define LONGEST_GUESS 0.1

struct _RpSpeaker
{
  RpSoundtrack *soundtrack;
  GThreadPool *thread; /* plays one Performance at a time */
  struct _Performance *current;
  const char *problem; /* atomic */
};

typedef struct _Performance
{
  RpSoundtrack *soundtrack;
  RpPlayRange range;
  gboolean is_stopped; /* atomic */

  /* For the streaming thread. */
  RpMixer *mixer;
  gint64 n_frames;
  gint64 lap_end;
  double fade_time; /* of the next frame */

  /* What had been heard at a moment of the system's clock, which fills in between readings. */
  GMutex mutex;
  double seconds;
  gint64 moment;
  double reach; /* how many seconds it may fill in */

  double latest; /* for the caller's thread */
} Performance;

static void
performance_clear (gpointer data)
{
  Performance *self = data;

  g_clear_pointer (&self->mixer, rp_mixer_free);
  rp_soundtrack_unref (self->soundtrack);
  g_mutex_clear (&self->mutex);
}

/* Chart seconds a second. */
static double
get_pace (const Performance *self)
{
  return self->soundtrack->rate * self->range.speed;
}

/* Whole frames, so that picture and sound count laps alike. */
static double
count_frames_to_loop_end (const Performance *self, double from)
{
  return round (fmax ((self->range.loop_end - from) / get_pace (self), SHORTEST_LOOP)
                * RP_MIX_RATE);
}

static void
supply (GstAppSrc *source, guint size, gpointer data)
{
  Performance *self = data;
  gint64 n_frames;
  float *samples;
  GstBuffer *buffer;

  if (self->n_frames == self->lap_end)
    {
      double from = self->mixer == NULL ? self->range.start : self->range.loop_start;

      g_clear_pointer (&self->mixer, rp_mixer_free);
      self->mixer = rp_mixer_new (self->soundtrack, self->range.sounds, from, self->range.speed);
      self->fade_time = (from - self->range.loop_start) / get_pace (self);
      self->lap_end += (gint64) fmin (count_frames_to_loop_end (self, from), 1e15);
    }

  n_frames = MIN (BLOCK_FRAMES, self->lap_end - self->n_frames);
  samples = g_new (float, 2 * n_frames);
  rp_mixer_read (self->mixer, samples, n_frames);
  rp_fades_apply_to_sound (&self->range.fades, self->fade_time, samples, n_frames);
  self->fade_time += (double) n_frames / RP_MIX_RATE;

  buffer = gst_buffer_new_wrapped (samples, 2 * n_frames * sizeof *samples);
  GST_BUFFER_PTS (buffer) = gst_util_uint64_scale (self->n_frames, GST_SECOND, RP_MIX_RATE);
  self->n_frames += n_frames;
  GST_BUFFER_DURATION (buffer) =
    gst_util_uint64_scale (self->n_frames, GST_SECOND, RP_MIX_RATE) - GST_BUFFER_PTS (buffer);
  gst_app_src_push_buffer (source, buffer);
}

static void
mark (Performance *self, double seconds, double reach)
{
  g_mutex_lock (&self->mutex);
  self->seconds = seconds;
  self->moment = g_get_monotonic_time ();
  self->reach = reach;
  g_mutex_unlock (&self->mutex);
}

/* Returns FALSE if there is no device, or it fails. autoaudiosink only warns of the former. */
static gboolean
play_aloud (Performance *self)
{
  g_autoptr (RpPipeline) pipeline = rp_pipeline_new (PIPELINE, NULL);
  g_autoptr (GError) error = NULL;

  if (pipeline == NULL)
    return FALSE;

  gst_app_src_set_callbacks (rp_pipeline_get (pipeline, "source"),
                             &(GstAppSrcCallbacks){ .need_data = supply }, self, NULL);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  while (!g_atomic_int_get (&self->is_stopped))
    {
      g_autoptr (GstMessage) warning =
        rp_pipeline_pop (pipeline, POLL_INTERVAL, GST_MESSAGE_WARNING, &error);
      gint64 position;

      if (error != NULL
          || (warning != NULL && GST_MESSAGE_SRC (warning) == rp_pipeline_get (pipeline, "sink")))
        return FALSE;
      if (gst_element_query_position (pipeline, GST_FORMAT_TIME, &position) && position > 0)
        mark (self, (double) position / GST_SECOND, LONGEST_GUESS);
    }

  return TRUE;
}

static void
perform (gpointer data, gpointer user_data)
{
  Performance *performance = data;
  RpSpeaker *self = user_data;

  if (!g_atomic_int_get (&performance->is_stopped))
    {
      g_atomic_pointer_set (&self->problem, NULL);
      if (!play_aloud (performance))
        {
          g_atomic_pointer_set (&self->problem,
                                _ ("No sound device could be opened, so it plays silently."));
          mark (performance, performance->seconds, INFINITY);
        }
    }

  g_atomic_rc_box_release_full (performance, performance_clear);
}

RpSpeaker *
rp_speaker_new (RpSoundtrack *soundtrack)
{
  RpSpeaker *self = g_new0 (RpSpeaker, 1);

  self->soundtrack = rp_soundtrack_ref (soundtrack);
  self->thread = g_thread_pool_new (perform, self, 1, FALSE, NULL);
  return self;
}

void
rp_speaker_free (RpSpeaker *self)
{
  rp_speaker_stop (self);
  g_thread_pool_free (self->thread, FALSE, TRUE);
  rp_soundtrack_unref (self->soundtrack);
  g_free (self);
}

void
rp_speaker_play (RpSpeaker *self, const RpPlayRange *range)
{
  rp_speaker_stop (self);

  self->current = g_atomic_rc_box_new0 (Performance);
  self->current->soundtrack = rp_soundtrack_ref (self->soundtrack);
  self->current->range = *range;
  g_mutex_init (&self->current->mutex);
  g_thread_pool_push (self->thread, g_atomic_rc_box_acquire (self->current), NULL);
}

void
rp_speaker_stop (RpSpeaker *self)
{
  if (self->current == NULL)
    return;

  g_atomic_int_set (&self->current->is_stopped, TRUE);
  g_atomic_rc_box_release_full (g_steal_pointer (&self->current), performance_clear);
}

double
rp_speaker_get_time (RpSpeaker *self)
{
  Performance *now = self->current;
  double pace, seconds, first_lap;

  g_return_val_if_fail (now != NULL, NAN);

  g_mutex_lock (&now->mutex);
  seconds =
    now->seconds
    + fmin ((double) (g_get_monotonic_time () - now->moment) / G_TIME_SPAN_SECOND, now->reach);
  g_mutex_unlock (&now->mutex);

  seconds = now->latest = fmax (now->latest, seconds);
  pace = get_pace (now);
  first_lap = count_frames_to_loop_end (now, now->range.start) / RP_MIX_RATE;

  if (seconds < first_lap)
    return now->range.start + seconds * pace;

  return now->range.loop_start
         + pace
             * fmod (seconds - first_lap,
                     count_frames_to_loop_end (now, now->range.loop_start) / RP_MIX_RATE);
}

const char *
rp_speaker_get_problem (RpSpeaker *self)
{
  return g_atomic_pointer_get (&self->problem);
}
