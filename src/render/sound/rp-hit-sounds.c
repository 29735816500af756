#include "render/sound/rp-hit-sounds.h"

#include <math.h>

#include "media/rp-video-format.h"

#define SOUND_LENGTH 9600 /* frames */
#define LOUDNESS 0.42F
/* Closer sounds, in real seconds, would only add up to a louder one. */
#define LEAST_GAP 0.004

typedef enum
{
  KICK,
  HAT,
  SHAKER,
  SNARE,
  STICK,
  RISING,
  FALLING,
  HOLD_START,
  HOLD_END,
  N_VOICES,
  SILENCE = N_VOICES
} Voice;

/* A tone that slides between two pitches, and a hiss; each dies away in its own time. */
static const struct
{
  const char *names;
  double from_hz, to_hz, tone, tone_seconds;
  double noise, noise_seconds, brightness;
} voices[N_VOICES] = {
  [KICK] = { "", 340, 62, 0.95, 0.045, 0.3, 0.003, 0.3 },
  [HAT] = { " Hat HatHouse Sizzle IceTile ", 7200, 7200, 0.08, 0.01, 0.6, 0.018, 1 },
  [SHAKER] = { " Shaker ShakerLoud ", 0, 0, 0, 1, 0.55, 0.03, 0.8 },
  [SNARE] = { " SnareAcoustic2 SnareHouse SnareVapor ClapHit ClapHitEcho ReverbClap FireTile ", 330,
              185, 0.45, 0.03, 0.6, 0.035, 0.3 },
  [STICK] = { " Chuck Hammer Sidestick Stick ReverbClack Squareshot ", 1900, 1150, 0.7, 0.012, 0.35,
              0.005, 0.5 },
  [RISING] = { " PowerUp VehiclePositive ", 330, 990, 0.6, 0.04, 0, 1, 0 },
  [FALLING] = { " PowerDown VehicleNegative ", 990, 330, 0.6, 0.04, 0, 1, 0 },
  [HOLD_START] = { "", 520, 660, 0.55, 0.04, 0.2, 0.01, 0.6 },
  [HOLD_END] = { "", 1100, 990, 0.55, 0.025, 0.2, 0.004, 0.6 },
};

typedef struct
{
  Voice voice;
  float volume;
} Strike;

struct _RpHitSounds
{
  float samples[N_VOICES][SOUND_LENGTH];
  GArray *times; /* of double */
  GArray *strikes;
};

static void
synthesise (Voice voice, float *samples)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (voice);
  double phase = 0, previous = 0;

  for (guint i = 0; i < SOUND_LENGTH; i++)
    {
      double time = (double) i / RP_MIX_RATE;
      double noise = g_rand_double_range (random, -1, 1);
      double hiss =
        (noise - voices[voice].brightness * previous) / (1 + voices[voice].brightness / 2);

      phase += 2 * G_PI
               * (voices[voice].to_hz
                  + (voices[voice].from_hz - voices[voice].to_hz) * exp (-time / 0.014))
               / RP_MIX_RATE;
      samples[i] =
        (float) ((voices[voice].tone * sin (phase) * exp (-time / voices[voice].tone_seconds)
                  + voices[voice].noise * hiss * exp (-time / voices[voice].noise_seconds))
                 * (SOUND_LENGTH - i) / SOUND_LENGTH);
      previous = noise;
    }
}

static void
apply_effect (Strike *strike, const RpEffect *effect)
{
  g_autofree char *word = g_strconcat (" ", effect->sound.name, " ", NULL);

  if (effect->sound.name[0] != '\0')
    strike->voice = g_str_equal (effect->sound.name, "None") ? SILENCE : KICK;
  for (Voice voice = 0; voice < N_VOICES; voice++)
    if (strstr (voices[voice].names, word) != NULL)
      strike->voice = voice;

  if (!isnan (effect->sound.volume))
    strike->volume = fmaxf (effect->sound.volume, 0);
}

static void
add_strike (RpHitSounds *self, const RpFloor *floor, Strike strike, double rate)
{
  double latest =
    self->times->len > 0 ? g_array_index (self->times, double, self->times->len - 1) : -INFINITY;

  /* A midspin has sounded for the floor after it too. */
  if (strike.voice == SILENCE || (floor[-1].flags & RP_FLOOR_MIDSPIN)
      || !(floor->entry_time - latest >= LEAST_GAP * rate))
    return;

  if ((floor[0].flags | floor[-1].flags) & RP_FLOOR_HOLD)
    strike.voice = floor->flags & RP_FLOOR_HOLD ? HOLD_START : HOLD_END;

  g_array_append_val (self->times, floor->entry_time);
  g_array_append_val (self->strikes, strike);
}

RpHitSounds *
rp_hit_sounds_new (const RpScene *scene)
{
  RpHitSounds *self = g_new (RpHitSounds, 1);
  const RpPlanets *planets = scene->planets;
  Strike usual = { KICK, 1 }, midspin = usual;
  gboolean has_midspin_sound = FALSE;
  guint next = 0;

  self->times = g_array_sized_new (FALSE, FALSE, sizeof (double), 1);
  self->strikes = g_array_new (FALSE, FALSE, sizeof (Strike));
  for (Voice voice = 0; voice < N_VOICES; voice++)
    synthesise (voice, self->samples[voice]);

  for (guint i = planets->floors[0] + 1; i <= planets->floors[planets->n_landings - 1]; i++)
    {
      const RpFloor *floor = &scene->chart->floors[i];
      const RpEffect *effect;

      while ((effect = rp_effects_next (scene->effects, RP_EFFECT_SOUND, i, &next)))
        {
          has_midspin_sound |= effect->sound.is_for_midspins;
          apply_effect (effect->sound.is_for_midspins ? &midspin : &usual, effect);
        }

      add_strike (self, floor,
                  has_midspin_sound && (floor->flags & RP_FLOOR_MIDSPIN) ? midspin : usual,
                  scene->rate);
    }

  return self;
}

void
rp_hit_sounds_free (RpHitSounds *self)
{
  g_array_unref (self->times);
  g_array_unref (self->strikes);
  g_free (self);
}

void
rp_hit_sounds_mix (const RpHitSounds *self, double start, double pace, gint64 first, float *samples,
                   gsize n_frames)
{
  const double *times = &g_array_index (self->times, double, 0);
  gint64 end = first + (gint64) n_frames;

  for (guint i = rp_times_bisect (times, self->times->len,
                                  start + pace * (double) (first - SOUND_LENGTH) / RP_MIX_RATE);
       i < self->times->len && times[i] < start + pace * (double) end / RP_MIX_RATE; i++)
    {
      const Strike *strike = &g_array_index (self->strikes, Strike, i);
      gint64 onset = llround ((times[i] - start) / pace * RP_MIX_RATE);

      for (gint64 frame = MAX (onset, first); frame < MIN (onset + SOUND_LENGTH, end); frame++)
        for (int channel = 0; channel < 2; channel++)
          samples[2 * (frame - first) + channel] +=
            self->samples[strike->voice][frame - onset] * strike->volume * LOUDNESS;
    }
}
