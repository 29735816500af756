#include "model/simulate/rp-composer.h"

#include <math.h>

#include "model/replay/rp-audio.h"

#define SAMPLE_RATE 22050
#define TAIL_SECONDS 2
#define FLOORS_PER_CHORD 8

/* A plucked note: two partials that die away. Semitones count from A3. */
static void
add_note (float *samples, gsize length, double time, int semitones, double seconds, double loudness)
{
  double step = 2 * G_PI * 220 * exp2 (semitones / 12.0) / SAMPLE_RATE;
  double decay = exp (-6 / (seconds * SAMPLE_RATE));
  gsize start = (gsize) (time * SAMPLE_RATE);
  double sine = 0, cosine = loudness;
  double turn_sine = sin (step) * decay, turn_cosine = cos (step) * decay;

  for (gsize i = start; i < length && (double) (i - start) < seconds * SAMPLE_RATE; i++)
    {
      double next_sine = sine * turn_cosine + cosine * turn_sine;

      samples[i] += (float) (sine + 0.8 * sine * cosine / loudness);
      cosine = cosine * turn_cosine - sine * turn_sine;
      sine = next_sine;
    }
}

static GBytes *
encode_wav (const float *mix, gsize length)
{
  gint16 *samples = g_new (gint16, length);
  g_autoptr (GBytes) bytes = g_bytes_new_take (samples, length * sizeof *samples);

  for (gsize i = 0; i < length; i++)
    samples[i] = (gint16) (CLAMP (mix[i], -1, 1) * G_MAXINT16);

  return rp_audio_to_wav (bytes, SAMPLE_RATE);
}

GBytes *
rp_compose_tune (const RpChart *chart, guint32 seed)
{
  static const int scale[] = { 0, 3, 5, 7, 10, 12, 15, 17, 19, 22 }; /* A minor pentatonic */
  static const int roots[] = { -12, -16, -9, -14 };
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  gsize length =
    (gsize) ((rp_chart_get_time (chart, chart->n_floors - 1) + TAIL_SECONDS) * SAMPLE_RATE);
  g_autofree float *samples = g_new0 (float, length);
  int degree = 4;

  for (guint i = 1; i < chart->n_floors; i++)
    {
      double time = rp_chart_get_time (chart, i);

      if (i % FLOORS_PER_CHORD == 1)
        add_note (samples, length, time, roots[i / FLOORS_PER_CHORD % G_N_ELEMENTS (roots)], 2.5,
                  0.25);

      degree += g_rand_int_range (random, -2, 3);
      degree = CLAMP (degree, 0, (int) G_N_ELEMENTS (scale) - 1);
      if (!(chart->floors[i].flags & RP_FLOOR_MIDSPIN))
        add_note (samples, length, time, scale[degree], 0.6, 0.22);
    }

  return encode_wav (samples, length);
}
