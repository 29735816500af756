#include "game/video/rp-game-sound.h"

#include <gst/audio/audio.h>
#include <math.h>

#include "media/rp-video-format.h"

#define MAX_GAP_SECONDS 10
#define MAX_CALIBRATION 1

typedef float Stereo[2];

struct _RpGameSound
{
  RpCaptureFormat format;
  double speed;
  GstAudioConverter *converter;
  gint64 position; /* in the game's samples, as is the next */
  gint64 n_lost;
  GArray *waiting; /* of Stereo */
  gsize n_spent;   /* frames at its start, even ones yet to come, that are not to be taken */
  gboolean was_heard;
};

RpGameSound *
rp_game_sound_new (const RpCaptureFormat *format, double speed)
{
  RpGameSound *self = g_new0 (RpGameSound, 1);
  GstAudioChannelPosition positions[8];
  int n_channels = (int) format->n_channels;
  GstAudioInfo from, to;

  gst_init (NULL, NULL);
  gst_audio_channel_positions_from_mask (
    n_channels, gst_audio_channel_get_fallback_mask (n_channels), positions);
  gst_audio_info_set_format (&from, GST_AUDIO_FORMAT_F32,
                             (int) MAX (lround (format->sample_rate * speed), 1), n_channels,
                             positions);
  gst_audio_info_set_format (&to, GST_AUDIO_FORMAT_F32, RP_MIX_RATE, 2, NULL);

  self->format = *format;
  self->speed = speed;
  self->converter = gst_audio_converter_new (GST_AUDIO_CONVERTER_FLAG_NONE, &from, &to, NULL);
  self->waiting = g_array_new (FALSE, TRUE, sizeof (Stereo));
  return self;
}

void
rp_game_sound_free (RpGameSound *self)
{
  gst_audio_converter_free (self->converter);
  g_array_unref (self->waiting);
  g_free (self);
}

/* NULL is silence. */
static void
convert (RpGameSound *self, const float *samples, gsize count)
{
  gsize n_before = self->waiting->len,
        n_new = gst_audio_converter_get_out_frames (self->converter, count);

  if (count == 0)
    return;

  g_array_set_size (self->waiting, n_before + n_new);
  gst_audio_converter_samples (
    self->converter, GST_AUDIO_CONVERTER_FLAG_NONE, samples != NULL ? (gpointer *) &samples : NULL,
    count, (gpointer[]){ &g_array_index (self->waiting, Stereo, n_before) }, n_new);
  self->position += (gint64) count;
}

gboolean
rp_game_sound_add (RpGameSound *self, const RpVideoFrame *shot, const float *samples)
{
  if (shot->first_sample < self->position
      || shot->first_sample - self->position > (gint64) MAX_GAP_SECONDS * self->format.sample_rate)
    return FALSE;

  self->n_lost += shot->first_sample - self->position;
  convert (self, NULL, shot->first_sample - self->position);
  convert (self, samples, shot->n_samples);
  return TRUE;
}

/* The game sounds early by the player's calibration, to make up for speakers that a video does not
 * go through. */
void
rp_game_sound_cue (RpGameSound *self, double seconds)
{
  gint64 first =
    llround ((seconds - CLAMP (self->format.calibration, -MAX_CALIBRATION, MAX_CALIBRATION))
             / self->speed * RP_MIX_RATE);
  g_autofree Stereo *silence = g_new0 (Stereo, MAX (-first, 0));

  g_array_prepend_vals (self->waiting, silence, MAX (-first, 0));
  self->n_spent = MAX (first, 0);
  self->n_lost = 0;
}

const float *
rp_game_sound_take (RpGameSound *self, gsize *n_frames)
{
  gsize n_dropped = MIN (self->n_spent, self->waiting->len);
  const float *samples;

  if (n_dropped > 0)
    g_array_remove_range (self->waiting, 0, n_dropped);

  samples = (const float *) (gconstpointer) self->waiting->data;
  *n_frames = MIN (*n_frames, self->waiting->len);
  self->n_spent += *n_frames - n_dropped;

  for (gsize i = 0; i < 2 * *n_frames && !self->was_heard; i++)
    self->was_heard = samples[i] != 0;

  return samples;
}

gboolean
rp_game_sound_was_heard (RpGameSound *self)
{
  return self->was_heard;
}

double
rp_game_sound_get_lost_seconds (RpGameSound *self)
{
  return (double) self->n_lost / self->format.sample_rate;
}
