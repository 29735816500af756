#include "render/sound/rp-sound-match.h"

#include <libavutil/mem.h>
#include <libavutil/tx.h>
#include <math.h>

#include "media/rp-video-format.h"
#include "render/sound/rp-mixer.h"

/* Both searches give a score to each *step* of 4 ms at which the run could lie. */
#define STEP 32 /* samples */
#define STEPS_A_SECOND ((double) RP_MATCH_RATE / STEP)
/* Nearer peaks are the same match. */
#define PEAK_STEPS 15

/* The song is looked for in excerpts, each in one block of the recording at a time. */
#define EXCERPT 16384 /* samples */
#define BLOCK 65536
#define MAX_EXCERPTS 16
#define FADE 256
/* Only the lowest quarter of the spectrum is turned back. That gives the correlation's envelope, at
 * a quarter of the rate. */
#define DECIMATION 4
enum
{
  N_BINS = BLOCK / DECIMATION,
  LOWEST_BIN = 60 * BLOCK / RP_MATCH_RATE, /* of 60 Hz */
  BLOCK_STEPS = BLOCK / STEP,
};

/* By this share, the clock of a sound card may differ from the recorder's. */
#define DRIFT 1e-4
#define MAX_DRIFT_STEPS 10
/* Chance gives an excerpt about 1. This many must reach that level to count as heard. */
#define HEARD_LEVEL 4.5F
#define LEAST_HEARD 3
#define SURE_RATIO 1.5

#define N_BANDS 3
#define STEPS_BEFORE 6
#define MAX_RISE 3.0F
#define LEAST_TIMES 8
#define MAX_TIMES 1000
#define LEAST_GAP 0.02
#define N_RIVALS 8
#define SHARED_STEPS 2
#define LEAST_TELLING_BEATS 4
/* In standard errors: over chance, and over each rival. */
#define HEARD_ERRORS 7
#define SURE_ERRORS 4

/* The highest score that is not near one of the `known` peaks; -1 if there is none. */
static gssize
find_peak (const float *scores, gssize n_scores, const gssize *known, guint n_known, int width)
{
  gssize best = -1;

  for (gssize i = 0; i < n_scores; i++)
    {
      gboolean is_better = best < 0 || scores[i] > scores[best];

      for (guint j = 0; is_better && j < n_known; j++)
        is_better = ABS (i - known[j]) > width;
      if (is_better)
        best = i;
    }

  return best;
}

/* The middle of what rises above half of the highest score around `peak`. */
static double
find_middle (const float *scores, gssize n_scores, gssize peak, int reach)
{
  gssize first = MAX (peak - reach, 0), last = MIN (peak + reach, n_scores - 1);
  double top = 0, sum = 0, moment = 0;

  for (gssize i = first; i <= last; i++)
    top = fmax (top, scores[i]);
  for (gssize i = first; i <= last; i++)
    {
      sum += fmax (scores[i] - top / 2, 0);
      moment += fmax (scores[i] - top / 2, 0) * (double) i;
    }

  return sum > 0 ? moment / sum : (double) peak;
}

typedef struct
{
  AVTXContext *forward;
  AVTXContext *backward;
  av_tx_fn run_forward;
  av_tx_fn run_backward;
  AVComplexFloat *input; /* each of BLOCK */
  AVComplexFloat *spectrum;
  AVComplexFloat *output;

  guint n_excerpts;
  AVComplexFloat *excerpts; /* N_BINS for each */
  gssize starts[MAX_EXCERPTS];
  int drift; /* steps */

  gssize lead; /* the step of the recording's start */
  gssize n_steps;
  float *exact;   /* the excerpts' sum */
  float *lenient; /* the same, where each may have drifted */
  guint8 *n_heard;
} SongSearch;

static void
song_search_clear (SongSearch *self)
{
  av_tx_uninit (&self->forward);
  av_tx_uninit (&self->backward);
  av_free (self->input);
  g_free (self->excerpts);
  g_free (self->exact);
  g_free (self->lenient);
  g_free (self->n_heard);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SongSearch, song_search_clear)

static inline float
get_size (AVComplexFloat value)
{
  return sqrtf (value.re * value.re + value.im * value.im);
}

/* Transforms `input`, and makes all pitches count alike, however loud they are. Pitches that are
 * much fainter than `faint` times the mean count less. The result has an energy of 1, or of 0. */
static void
whiten (SongSearch *self, float faint, AVComplexFloat *bins)
{
  double mean = 0, energy = 0;

  self->run_forward (self->forward, self->output, self->input, sizeof *self->input);
  for (guint i = LOWEST_BIN; i < N_BINS; i++)
    mean += get_size (self->output[i]) / (N_BINS - LOWEST_BIN);

  memset (bins, 0, N_BINS * sizeof *bins);
  for (guint i = LOWEST_BIN; mean > 0 && i < N_BINS; i++)
    {
      float weight = 1 / (get_size (self->output[i]) + faint * (float) mean);

      bins[i] = (AVComplexFloat){ self->output[i].re * weight, self->output[i].im * weight };
      energy += bins[i].re * bins[i].re + bins[i].im * bins[i].im;
    }

  for (guint i = LOWEST_BIN; energy > 0 && i < N_BINS; i++)
    bins[i] =
      (AVComplexFloat){ bins[i].re / (float) sqrt (energy), bins[i].im / (float) sqrt (energy) };
}

/* Its ends are faded, or they would match any sudden sound. */
static void
read_excerpt (SongSearch *self, RpSoundtrack *soundtrack, double time, AVComplexFloat *bins)
{
  const gsize n_values = (gsize) 2 * RP_MIX_RATE / RP_MATCH_RATE; /* for each of our samples */
  g_autoptr (RpMixer) mixer = rp_mixer_new (soundtrack, RP_SOUND_SONG, time, 1);
  g_autofree float *mix = g_new (float, EXCERPT *n_values);

  rp_mixer_read (mixer, mix, EXCERPT * n_values / 2);
  memset (self->input, 0, BLOCK * sizeof *self->input);
  for (gsize i = 0; i < EXCERPT * n_values; i++)
    {
      gsize sample = i / n_values;

      self->input[sample].re +=
        mix[i] * (float) MIN (MIN (sample, EXCERPT - 1 - sample), FADE) / FADE;
    }

  whiten (self, 1, bins);
}

/* Adds how well an excerpt fits each step of the block in `spectrum`, which starts at `first`. */
static void
score_excerpt (SongSearch *self, guint excerpt, gssize first)
{
  const AVComplexFloat *wanted = self->excerpts + (gsize) excerpt * N_BINS;
  float exact[BLOCK_STEPS] = { 0 }, lenient[BLOCK_STEPS] = { 0 };
  float exact_mean = 0, lenient_mean = 0;

  for (guint i = 0; i < N_BINS; i++)
    {
      AVComplexFloat a = self->spectrum[i], b = wanted[i];

      self->input[i] = (AVComplexFloat){ a.re * b.re + a.im * b.im, a.im * b.re - a.re * b.im };
    }

  self->run_backward (self->backward, self->output, self->input, sizeof *self->input);
  for (guint i = 0; i < N_BINS; i++)
    {
      float level = get_size (self->output[i]) * sqrtf (N_BINS);
      float *step = &exact[i * DECIMATION / STEP];

      *step = MAX (*step, level);
    }

  for (int i = 0; i < BLOCK_STEPS; i++)
    {
      for (int j = i - self->drift; j <= i + self->drift; j++)
        lenient[i] = MAX (lenient[i], exact[(j + BLOCK_STEPS) % BLOCK_STEPS]);
      exact_mean += exact[i] / BLOCK_STEPS;
      lenient_mean += lenient[i] / BLOCK_STEPS;
    }

  for (gssize i = 0; i < (BLOCK - EXCERPT) / STEP; i++)
    {
      gssize step = self->lead + first / STEP + i - self->starts[excerpt];

      if (step < 0 || step >= self->n_steps)
        continue;

      self->exact[step] += exact[i] - exact_mean;
      self->lenient[step] += lenient[i] - lenient_mean;
      self->n_heard[step] += lenient[i] >= HEARD_LEVEL;
    }
}

static void
score_block (SongSearch *self, const GArray *heard, gssize first)
{
  for (gssize i = 0; i < BLOCK; i++)
    {
      gboolean is_inside = first + i >= 0 && first + i < (gssize) heard->len;

      self->input[i] =
        (AVComplexFloat){ is_inside ? (float) g_array_index (heard, gint16, first + i) : 0, 0 };
    }

  whiten (self, 0.1F, self->spectrum);
  for (guint i = 0; i < self->n_excerpts; i++)
    score_excerpt (self, i, first);
}

/* Short excerpts from all over the run bear the drift of clocks, as the whole song would not. */
RpSoundMatch
rp_sound_match_song (const GArray *heard, RpSoundtrack *soundtrack, double start, double end,
                     GCancellable *cancellable)
{
  double seconds = (end - start) / soundtrack->rate;
  double n_fitting = floor (seconds * RP_MATCH_RATE / EXCERPT);
  g_auto (SongSearch) self = { .n_excerpts = (guint) CLAMP (n_fitting, 0, MAX_EXCERPTS) };
  const float scale = 1;
  gssize best, rival;

  if (soundtrack->song.pcm == NULL || self.n_excerpts < 2
      || av_tx_init (&self.forward, &self.run_forward, AV_TX_FLOAT_FFT, 0, BLOCK, &scale, 0) < 0
      || av_tx_init (&self.backward, &self.run_backward, AV_TX_FLOAT_FFT, 1, N_BINS, &scale, 0) < 0)
    return RP_NO_SOUND_MATCH;

  self.input = av_malloc_array ((gsize) 3 * BLOCK, sizeof *self.input);
  self.spectrum = self.input + BLOCK;
  self.output = self.spectrum + BLOCK;
  self.excerpts = g_new (AVComplexFloat, (gsize) self.n_excerpts * N_BINS);
  self.drift = (int) fmin (ceil (seconds / 2 * DRIFT * STEPS_A_SECOND), MAX_DRIFT_STEPS);
  self.lead = (gssize) (seconds * STEPS_A_SECOND);
  self.n_steps = self.lead + heard->len / STEP;
  self.exact = g_new0 (float, self.n_steps);
  self.lenient = g_new0 (float, self.n_steps);
  self.n_heard = g_new0 (guint8, self.n_steps);

  for (guint i = 0; i < self.n_excerpts; i++)
    {
      self.starts[i] = (self.lead - EXCERPT / STEP) * i / (self.n_excerpts - 1);
      read_excerpt (&self, soundtrack,
                    start + (double) self.starts[i] / STEPS_A_SECOND * soundtrack->rate,
                    self.excerpts + (gsize) i * N_BINS);
    }

  for (gssize first = -EXCERPT; first < (gssize) heard->len; first += BLOCK - EXCERPT)
    if (!g_cancellable_is_cancelled (cancellable))
      score_block (&self, heard, first);

  best = find_peak (self.lenient, self.n_steps, NULL, 0, 0);
  rival = find_peak (self.lenient, self.n_steps, &best, 1, PEAK_STEPS + 2 * self.drift);
  if (self.n_heard[best] < MIN (self.n_excerpts, LEAST_HEARD))
    return RP_NO_SOUND_MATCH;

  return (RpSoundMatch){
    (find_middle (self.exact, self.n_steps, best, 2 * self.drift) + 0.5 - (double) self.lead)
      / STEPS_A_SECOND,
    (double) (rival - self.lead) / STEPS_A_SECOND,
    self.lenient[best] >= SURE_RATIO * self.lenient[rival],
    self.lenient[best] / (double) self.n_excerpts,
  };
}

/* The energy of each step: below 400 Hz, up to 1.5 kHz, and above. */
static float *
measure_band (const GArray *heard, gssize n_steps, guint band)
{
  static const float corners[N_BANDS + 1] = { 0.04F, 0.27F, 0.69F, 1 };
  float *energies = g_new0 (float, n_steps);
  float upper = 0, lower = 0;

  for (gssize i = 0; i < n_steps * STEP; i++)
    {
      /* The offset keeps silence from fading into numbers that are slow to compute with. */
      float sample = (float) g_array_index (heard, gint16, i) + 0.5F;

      upper += corners[band + 1] * (sample - upper);
      lower += corners[band] * (sample - lower);
      energies[i / STEP] += (upper - lower) * (upper - lower);
    }

  return energies;
}

/* How sharply the sound grows louder at each step, less the mean of that. `lead` steps of zeros lie
 * before and after. */
static float *
measure_onsets (const GArray *heard, gssize n_steps, gssize lead, double *deviation)
{
  float *padded = g_new0 (float, n_steps + 2 * lead), *onsets = padded + lead;
  double mean = 0;

  for (guint band = 0; band < N_BANDS; band++)
    {
      g_autofree float *energies = measure_band (heard, n_steps, band);
      double quiet = STEP;

      for (gssize i = 0; i < n_steps; i++)
        quiet += 0.05 * energies[i] / (double) n_steps;

      for (gssize i = STEPS_BEFORE; i + 1 < n_steps; i++)
        {
          float before = 0, after = (energies[i] + energies[i + 1]) / 2;

          for (int j = 1; j <= STEPS_BEFORE; j++)
            before += energies[i - j] / STEPS_BEFORE;
          if (after > before)
            onsets[i] +=
              fminf (logf ((after + (float) quiet) / (before + (float) quiet)), MAX_RISE);
        }
    }

  *deviation = 0;
  for (gssize i = 0; i < n_steps; i++)
    mean += onsets[i] / (double) n_steps;
  for (gssize i = 0; i < n_steps; i++)
    {
      onsets[i] -= (float) mean;
      *deviation += onsets[i] * onsets[i] / (double) n_steps;
    }

  *deviation = sqrt (*deviation);
  return padded;
}

/* The steps after the first time. Of a long run, a sample is enough. */
static GArray *
choose_beats (const double *times, guint n_times)
{
  GArray *beats = g_array_new (FALSE, FALSE, sizeof (gssize));

  for (guint i = 0; i < n_times; i++)
    {
      gssize step = (gssize) round ((times[i] - times[0]) * STEPS_A_SECOND);

      if ((i == 0 || times[i] - times[i - 1] >= LEAST_GAP)
          && (guint64) beats->len * n_times <= (guint64) i * MAX_TIMES)
        g_array_append_val (beats, step);
    }

  return beats;
}

typedef struct
{
  double n;
  double sum;
  double squares;
} Tally;

/* The onsets at the beats from `step` on, without those on which a beat from `other` on falls too.
 */
static Tally
tally_own_beats (const float *onsets, const GArray *beats, gssize step, gssize other)
{
  const gssize *after = &g_array_index (beats, gssize, 0);
  Tally tally = { 0 };

  for (guint i = 0, j = 0; i < beats->len; i++)
    {
      gssize place = step + after[i];

      while (j + 1 < beats->len && other + after[j] < place - SHARED_STEPS)
        j++;
      if (ABS (other + after[j] - place) > SHARED_STEPS)
        tally = (Tally){ tally.n + 1, tally.sum + onsets[place],
                         tally.squares + onsets[place] * onsets[place] };
    }

  return tally;
}

/* The variance of its sum. */
static double
get_variance (Tally tally, double least_deviation)
{
  return fmax (tally.squares - tally.sum * tally.sum / fmax (tally.n, 1),
               tally.n * least_deviation * least_deviation);
}

/* Only the beats that two places do not share can tell them apart. An even rhythm shares all but
 * one with itself a beat later, however long it is. */
static gboolean
fits_clearly_better (const float *onsets, double deviation, const GArray *beats, gssize step,
                     gssize other)
{
  Tally own = tally_own_beats (onsets, beats, step, other);
  Tally others = tally_own_beats (onsets, beats, other, step);

  return own.n > 0 && own.sum - others.sum >= LEAST_TELLING_BEATS * own.sum / own.n
         && own.sum - others.sum
              >= SURE_ERRORS
                   * sqrt (get_variance (own, deviation) + get_variance (others, deviation));
}

/* The game's hit sounds are not ours, and a keyboard's are nobody's. So only their starts count. */
RpSoundMatch
rp_sound_match_rhythm (const GArray *heard, const double *times, guint n_times,
                       GCancellable *cancellable)
{
  g_autoptr (GArray) beats = choose_beats (times, n_times);
  g_autofree float *onsets = NULL;
  g_autofree float *scores = NULL;
  gssize peaks[1 + N_RIVALS], lead, n_steps;
  gboolean is_sure = TRUE;
  double deviation, strength;

  if (beats->len < LEAST_TIMES || heard->len < RP_MATCH_RATE)
    return RP_NO_SOUND_MATCH;

  lead = g_array_index (beats, gssize, beats->len - 1);
  n_steps = lead + heard->len / STEP;
  onsets = measure_onsets (heard, heard->len / STEP, lead, &deviation);
  scores = g_new0 (float, n_steps);
  for (guint i = 0; i < beats->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const float *from_beat = onsets + g_array_index (beats, gssize, i);

      for (gssize step = 0; step < n_steps; step++)
        scores[step] += from_beat[step];
    }

  for (guint i = 0; i <= N_RIVALS; i++)
    {
      peaks[i] = find_peak (scores, n_steps, peaks, i, PEAK_STEPS);
      is_sure &=
        i == 0
        || (peaks[i] >= 0 && fits_clearly_better (onsets, deviation, beats, peaks[0], peaks[i]));
    }

  strength = scores[peaks[0]] / (double) beats->len / deviation;
  if (!(strength * sqrt (beats->len) >= (is_sure ? SURE_ERRORS : HEARD_ERRORS)))
    return RP_NO_SOUND_MATCH;

  return (RpSoundMatch){
    (find_middle (scores, n_steps, peaks[0], 2) + 0.5 - (double) lead) / STEPS_A_SECOND - times[0],
    (double) (peaks[1] - lead) / STEPS_A_SECOND - times[0], is_sure, strength
  };
}
