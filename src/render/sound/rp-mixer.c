#include "render/sound/rp-mixer.h"

#include <gst/audio/audio.h>

#include "media/rp-video-format.h"

/* The resampler takes whole rates. Multiplied by this, their rounding drifts by under a millisecond
 * in an hour. */
#define RATE_PRECISION 100
#define MAX_SOURCE_RATE 10000000
/* Above this, the mix bends rather than clips. */
#define KNEE 0.8F

typedef struct
{
  const RpRecordedSound *sound;
  GstAudioResampler *resampler; /* NULL if it is not heard */
  gint64 position;
} Channel;

struct _RpMixer
{
  RpSoundtrack *soundtrack;
  const RpHitSounds *hits;
  Channel channels[2];
  double start;
  double pace; /* chart seconds a second */
  gint64 position;
};

static Channel
open_channel (const RpMixer *self, const RpRecordedSound *sound)
{
  g_autoptr (GstStructure) options = gst_structure_new_empty ("options");
  double source_rate = sound->pcm->rate * self->pace / sound->pace;
  double position = (self->start - sound->start) / sound->pace * sound->pcm->rate;
  int in_rate = (int) lround (CLAMP (source_rate, 1, MAX_SOURCE_RATE) * RATE_PRECISION),
      out_rate = RP_MIX_RATE * RATE_PRECISION;

  gst_audio_resampler_options_set_quality (GST_AUDIO_RESAMPLER_METHOD_KAISER,
                                           GST_AUDIO_RESAMPLER_QUALITY_DEFAULT, in_rate, out_rate,
                                           options);
  return (Channel){ sound,
                    gst_audio_resampler_new (GST_AUDIO_RESAMPLER_METHOD_KAISER, 0,
                                             GST_AUDIO_FORMAT_F32, 2, in_rate, out_rate, options),
                    llround (CLAMP (position, -1e15, 1e15)) };
}

RpMixer *
rp_mixer_new (RpSoundtrack *soundtrack, RpSounds sounds, double start, double speed)
{
  RpMixer *self = g_new (RpMixer, 1);

  gst_init (NULL, NULL);
  *self = (RpMixer){ .soundtrack = rp_soundtrack_ref (soundtrack),
                     .hits = sounds & RP_SOUND_HITS ? soundtrack->hits : NULL,
                     .start = start,
                     .pace = soundtrack->rate * speed };

  if ((sounds & RP_SOUND_SONG) && soundtrack->song.pcm != NULL)
    self->channels[0] = open_channel (self, &soundtrack->song);
  if ((sounds & RP_SOUND_MICROPHONE) && soundtrack->microphone.pcm != NULL)
    self->channels[1] = open_channel (self, &soundtrack->microphone);

  return self;
}

void
rp_mixer_free (RpMixer *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->channels); i++)
    g_clear_pointer (&self->channels[i].resampler, gst_audio_resampler_free);
  rp_soundtrack_unref (self->soundtrack);
  g_free (self);
}

static void
mix_channel (Channel *channel, float *samples, gsize n_frames)
{
  gsize n_read = gst_audio_resampler_get_in_frames (channel->resampler, n_frames);
  g_autofree gint16 *stored = NULL;
  g_autofree float *input = NULL;
  g_autofree float *output = g_new0 (float, 2 * n_frames);

  /* That count leaves out what the filter looks ahead to. */
  while (gst_audio_resampler_get_out_frames (channel->resampler, n_read) < n_frames)
    n_read++;

  stored = g_new (gint16, 2 * n_read + 1);
  input = g_new (float, 2 * n_read + 1);
  rp_pcm_read (channel->sound->pcm, channel->position, n_read, stored);
  channel->position += (gint64) n_read;
  for (gsize i = 0; i < 2 * n_read; i++)
    input[i] = (float) stored[i] * channel->sound->volume / 32768;

  gst_audio_resampler_resample (channel->resampler, (gpointer[]){ input }, n_read,
                                (gpointer[]){ output }, n_frames);
  for (gsize i = 0; i < 2 * n_frames; i++)
    samples[i] += output[i];
}

void
rp_mixer_read (RpMixer *self, float *samples, gsize n_frames)
{
  if (n_frames == 0)
    return;

  memset (samples, 0, 2 * n_frames * sizeof *samples);
  if (self->hits != NULL)
    rp_hit_sounds_mix (self->hits, self->start, self->pace, self->position, samples, n_frames);
  for (gsize i = 0; self->soundtrack->hit_volume != 1 && i < 2 * n_frames; i++)
    samples[i] *= self->soundtrack->hit_volume;

  for (guint i = 0; i < G_N_ELEMENTS (self->channels); i++)
    if (self->channels[i].resampler != NULL)
      mix_channel (&self->channels[i], samples, n_frames);

  for (gsize i = 0; i < 2 * n_frames; i++)
    if (fabsf (samples[i]) > KNEE)
      samples[i] = copysignf (KNEE + (1 - KNEE) * tanhf ((fabsf (samples[i]) - KNEE) / (1 - KNEE)),
                              samples[i]);

  self->position += (gint64) n_frames;
}
