#include "game/video/rp-game-render.h"

#include <glib/gi18n.h>
#include <gst/gst.h>

#include "game/video/rp-game-sound.h"
#include "game/video/rp-receiver.h"
#include "game/video/rp-remote-playback.h"
#include "util/rp-error.h"

/* All in the game's seconds. */
#define MAX_WAIT_FOR_SONG 60
#define MAX_OPENING_SILENCE 60
#define MAX_SOUND_LAG 4

typedef struct
{
  const RpRenderOptions *options;
  RpProgressFunc progress;
  gpointer progress_data;

  RpRemotePlayback *playback;
  RpReceiver *receiver;
  RpGameSound *sound; /* NULL if none is wanted */
  RpVideoComposerPlan plan;
  RpVideoComposer *composer;
  RpVideoFrame frame; /* the latest */
} Render;

/* The game is free from here on, while the encoder finishes. */
static void
release_game (Render *self)
{
  g_clear_pointer (&self->playback, rp_remote_playback_stop);
  g_clear_pointer (&self->receiver, rp_receiver_free);
}

static void
render_clear (Render *self)
{
  release_game (self);
  g_clear_pointer (&self->composer, rp_video_composer_free);
  g_clear_pointer (&self->sound, rp_game_sound_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Render, render_clear)

static gboolean
fail_out_of_step (GError **error)
{
  return rp_game_refuse (error, _ ("The game’s sound does not keep step with its picture"));
}

static double
count_seconds (const Render *self, guint64 n_frames)
{
  return (double) n_frames * self->options->speed * self->plan.video.fps_d / self->plan.video.fps_n;
}

static void
pass_on_cancellation (GCancellable *cancellable, gpointer other)
{
  g_cancellable_cancel (other);
}

static const RpCaptureFormat *
start_game (Render *self, RpGame *game, RpOpenedRun *run, GCancellable *cancellable, GError **error)
{
  const RpRenderOptions *options = self->options;
  /* For slow motion, the game draws more frames in each of its seconds. */
  guint32 fps_n = (guint32) self->plan.video.fps_n * RP_SPEED_STEPS;
  guint32 fps_d =
    (guint32) self->plan.video.fps_d * (guint32) lround (options->speed * RP_SPEED_STEPS);
  guint32 common = (guint32) gst_util_greatest_common_divisor_int64 (fps_n, fps_d);
  const RpPlayOptions play = {
    .from_floor = options->first_floor,
    .strip = { .switches = options->removed.switches, .zoom = options->removed.zoom },
    .capture = { .source =
                   options->source == RP_SOURCE_GAME ? RP_CAPTURE_SCREEN : RP_CAPTURE_CAMERA,
                 .width = self->plan.video.width * self->plan.supersampling,
                 .height = self->plan.video.height * self->plan.supersampling,
                 .fps_n = fps_n / common,
                 .fps_d = fps_d / common,
                 .has_sound = (rp_render_options_get_sounds (options) & RP_SOUND_SONG) != 0,
                 .is_deterministic = options->is_deterministic,
                 .receiver = *rp_receiver_get_address (self->receiver) },
  };
  g_autoptr (GCancellable) give_up = g_cancellable_new ();
  gulong handler =
    cancellable != NULL
      ? g_cancellable_connect (cancellable, G_CALLBACK (pass_on_cancellation), give_up, NULL)
      : 0;
  const RpCaptureFormat *format;

  self->playback = rp_remote_playback_start (game, run, &play, give_up);
  format = rp_receiver_accept (self->receiver, give_up, error);
  g_cancellable_disconnect (cancellable, handler);

  if (format != NULL && options->source == RP_SOURCE_CAMERA
      && (format->width != play.capture.width || format->height != play.capture.height))
    {
      rp_game_refuse (error, _ ("The game sent frames that make no sense"));
      return NULL;
    }

  return format;
}

static gboolean
read_frame (Render *self, GError **error)
{
  const float *samples;

  return rp_receiver_read_shot (self->receiver, &self->frame, &samples, error)
         && (self->sound == NULL || rp_game_sound_add (self->sound, &self->frame, samples)
             || fail_out_of_step (error));
}

/* Skips to the video's first frame, and leaves its picture unread. The game may begin later than
 * planned. */
static gboolean
skip_to_start (Render *self, GError **error)
{
  double frame_length = count_seconds (self, 1) * rp_series_get_rate (self->plan.series);

  while (read_frame (self, error))
    {
      if (self->frame.song_time > self->plan.start - frame_length)
        {
          self->plan.start = self->frame.song_time;
          if (self->sound != NULL)
            rp_game_sound_cue (self->sound, count_seconds (self, self->frame.number));
          return self->plan.start <= self->plan.end + frame_length
                 || rp_game_refuse (error, _ ("The game started the level at the wrong time"));
        }

      if (isnan (self->frame.song_time)
          && count_seconds (self, self->frame.number) > MAX_WAIT_FOR_SONG)
        return rp_game_refuse (error, _ ("The game did not start the level’s song"));
      if (!rp_receiver_read_picture (self->receiver, NULL, error))
        break;
    }

  return FALSE;
}

static gboolean
pass_on_sound (Render *self, GError **error)
{
  gsize n_frames = rp_video_composer_count_sound_due (self->composer);
  const float *samples = self->sound != NULL ? rp_game_sound_take (self->sound, &n_frames) : NULL;

  rp_video_composer_add_sound (self->composer, samples, n_frames);
  return (double) rp_video_composer_count_sound_due (self->composer)
             * fmin (self->options->speed, 1)
           < MAX_SOUND_LAG * RP_MIX_RATE
         || fail_out_of_step (error);
}

static gboolean
check_heard (Render *self, GError **error)
{
  return self->sound == NULL || rp_game_sound_was_heard (self->sound)
         || rp_game_refuse (
           error, _ ("The game made no sound. Turn up its volume, or render without its sound."));
}

/* After the last hit, the game may do with the song what it likes. */
static gboolean
read_next_frame (Render *self, GError **error)
{
  double last_time = self->frame.song_time,
         frame_length = rp_video_composer_get_frame_length (self->composer);

  return read_frame (self, error)
         && (last_time + frame_length >= self->plan.end
             || fabs (self->frame.song_time - last_time - frame_length) < frame_length / 2
             || rp_game_refuse (error, _ ("The game’s song did not move on by exactly one frame")));
}

/* Sets `has_shown_end` once the last hit is in the video, so that a failure costs only the tail. */
static gboolean
compose_frames (Render *self, gboolean *has_shown_end, GError **error)
{
  RpPicture canvas = rp_video_composer_get_canvas (self->composer);
  guint64 n_frames = rp_video_composer_count_frames (self->composer);

  rp_video_composer_set_progress (self->composer, self->progress, self->progress_data);
  for (guint64 i = 0; i < n_frames; i++)
    {
      if ((i > 0 && !(*has_shown_end ? read_frame : read_next_frame) (self, error))
          || !rp_receiver_read_picture (self->receiver, &canvas, error)
          || !rp_video_composer_add_frame (self->composer, error) || !pass_on_sound (self, error)
          || (count_seconds (self, i) > MAX_OPENING_SILENCE && !check_heard (self, error)))
        return FALSE;

      *has_shown_end |= self->frame.song_time >= self->plan.end;
    }

  /* The last picture's sound comes with later frames. */
  *has_shown_end = TRUE;
  while (rp_video_composer_count_sound_due (self->composer) > 0)
    if (!read_frame (self, error) || !rp_receiver_read_picture (self->receiver, NULL, error)
        || !pass_on_sound (self, error))
      return FALSE;

  return TRUE;
}

static gboolean
is_stop (const GError *error)
{
  return g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* A level may leave by itself soon after its end, which must not cost the video. */
static gboolean
compose_video (Render *self, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) failure = NULL;
  gboolean has_shown_end = FALSE;

  if (!compose_frames (self, &has_shown_end, &failure))
    {
      if (!has_shown_end || !is_stop (failure) || g_cancellable_is_cancelled (cancellable))
        return rp_propagate (error, g_steal_pointer (&failure));

      rp_video_composer_add_sound (self->composer, NULL,
                                   rp_video_composer_count_sound_due (self->composer));
      rp_video_composer_take_note (
        self->composer, g_strdup (_ ("The tail is cut short, as the game left the level.")));
    }

  if (self->sound != NULL && rp_game_sound_get_lost_seconds (self->sound) > 0)
    rp_video_composer_take_note (
      self->composer,
      g_strdup_printf (
        _ ("The capture of the game’s sound had to be restarted, and %.1f s of it are missing."),
        rp_game_sound_get_lost_seconds (self->sound)));

  /* Only the playback knows whether the last hit led where it should. */
  g_clear_error (&failure);
  if (rp_remote_playback_check (self->playback, &failure) || is_stop (failure))
    return check_heard (self, error);

  return rp_propagate (error, g_steal_pointer (&failure));
}

static gboolean
capture (Render *self, RpGame *game, RpOpenedRun *run, const char *output,
         GCancellable *cancellable, GError **error)
{
  g_autoptr (RpSeries) series = rp_series_new (run->analysis);
  g_autoptr (RpOpenedRun) timed = NULL;
  const RpCaptureFormat *format;

  if (!rp_render_plan (series, output, self->options, &self->plan, error)
      || (self->receiver = rp_receiver_new (cancellable, error)) == NULL
      || (format = start_game (self, game, run, cancellable, error)) == NULL)
    return FALSE;

  /* Loading an official level has saved its floors, and only they give the run its times. */
  timed = run->analysis->chart != NULL ? rp_opened_run_ref (run)
                                       : rp_opened_run_load (run->path, NULL, error);
  if (timed == NULL)
    return FALSE;

  g_clear_pointer (&series, rp_series_unref);
  series = rp_series_new (timed->analysis);
  if (!rp_render_plan (series, output, self->options, &self->plan, error))
    return FALSE;

  if (self->options->source == RP_SOURCE_GAME)
    {
      self->plan.video.width = (int) (format->width - format->width % 2);
      self->plan.video.height = (int) (format->height - format->height % 2);
      self->plan.supersampling = 1;
    }

  self->sound = format->sample_rate > 0 ? rp_game_sound_new (format, self->options->speed) : NULL;
  return skip_to_start (self, error)
         && (self->composer = rp_video_composer_new (
               &(RpRenderSource){ timed->analysis, timed->path, timed->chart_path, NULL }, output,
               self->options, &self->plan, cancellable, error))
              != NULL
         && compose_video (self, cancellable, error);
}

/* If the caller did not cancel, then either the playback failed or the player left the level. */
static void
explain_stop (Render *self, GError **error)
{
  g_clear_error (error);
  if (!rp_remote_playback_check (self->playback, error) && !is_stop (*error))
    return;

  g_clear_error (error);
  rp_game_refuse (error, _ ("The level was left or restarted in the game during the render"));
}

gboolean
rp_game_render (RpGame *game, RpOpenedRun *run, const char *output, const RpRenderOptions *options,
                RpProgressFunc progress, gpointer progress_data, RpRenderResult *result,
                GCancellable *cancellable, GError **error)
{
  g_auto (Render)
    self = { .options = options, .progress = progress, .progress_data = progress_data };
  GError *failure = NULL;

  if (capture (&self, game, run, output, cancellable, &failure))
    {
      release_game (&self);
      return rp_video_composer_finish (self.composer, result, error);
    }

  if (is_stop (failure) && !g_cancellable_is_cancelled (cancellable))
    explain_stop (&self, &failure);
  return rp_propagate (error, failure);
}
