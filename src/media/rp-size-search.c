#include "media/rp-size-search-private.h"

#include <math.h>

/* Shares of the limit. */
#define AIM 0.95
#define ENOUGH 0.83
#define SOUND_SHARE 0.15
#define MOST_SOUND_SHARE 0.3

/* Once one has fitted. */
#define MAX_ATTEMPTS 14
/* After so many, the aim sinks until one fits, and the picture no longer grows. */
#define USUAL_ATTEMPTS 3

#define LOWEST_QUANTIZER 8
#define HIGHEST_QUANTIZER 48
/* Above this, a smaller picture looks better. */
#define POOR_QUANTIZER 29
#define LEAST_SCALED_SIDE 64
/* About what one whole quantiser is worth. */
#define FIRST_HALVINGS 0.1

/* A GIF's frame rate goes down to the first, or to the second if its side would be poor. */
#define FAIR_GIF_FPS 12
#define LEAST_GIF_FPS 8
#define POOR_GIF_SIDE 216

/* By how many halvings the pictures' bytes fall, as a rule, for each step of a knob. */
#define QUANTIZER_SLOPE (1 / 7.0)
#define SCALING_SLOPE 1.4

/* Music suffers below the first, so the sound takes a larger share to stay there. */
#define FAIR_SOUND_BIT_RATE 64000
#define LEAST_SOUND_BIT_RATE 24000
/* What a frame and a file take with no picture to speak of. */
#define LEAST_FRAME_BYTES 16
#define LEAST_FILE_BYTES 1000

static const int usual_sides[] = { 2160, 1440, 1080, 900, 720, 540, 480, 360, 288, 216, 144 };

static double
count_seconds (const RpVideoSpec *spec)
{
  return (double) spec->n_pictures * spec->fps_d / spec->fps_n;
}

guint64
rp_video_spec_count_least_bytes (const RpVideoSpec *spec, gboolean is_silent)
{
  return LEAST_FILE_BYTES + LEAST_FRAME_BYTES * spec->n_pictures
         + (is_silent || !rp_video_spec_has_sound (spec)
              ? 0
              : (guint64) (count_seconds (spec) * LEAST_SOUND_BIT_RATE / 8));
}

static int
get_full_side (const RpSizeSearch *self)
{
  return MIN (self->spec.width, self->spec.height);
}

static int
get_side (const RpSizeSearch *self)
{
  return MIN (self->attempt.width, self->attempt.height);
}

static void
set_side (RpSizeSearch *self, double side)
{
  double scale = side / get_full_side (self);
  int step = self->spec.format == RP_VIDEO_GIF ? 1 : 2;

  self->attempt.width = step * (int) round (self->spec.width * scale / step);
  self->attempt.height = step * (int) round (self->spec.height * scale / step);
}

static void
forget_attempts (RpSizeSearch *self)
{
  self->too_low = -INFINITY;
  self->high_enough = INFINITY;
  self->earlier_knob = NAN;
}

void
rp_size_search_init (RpSizeSearch *self, const RpVideoSpec *spec)
{
  gboolean is_scaling = spec->format == RP_VIDEO_GIF || spec->has_alpha;

  *self = (RpSizeSearch){
    .spec = *spec,
    .attempt = { spec->width, spec->height, { RP_FINEST_QUANTIZER, RP_SOUND_BIT_RATE }, 1 },
    .is_scaling = is_scaling,
    .knob = is_scaling ? 0 : RP_FINEST_QUANTIZER,
  };
  forget_attempts (self);
}

/* The sound gets its share of `room`, or all that the pictures cannot use. Returns the bytes that
 * it will likely take. */
static double
plan_sound (RpSizeSearch *self, const RpEncodedSize *size, double room)
{
  int *bit_rate = &self->attempt.compression.sound_bit_rate, earlier = *bit_rate;
  double taken = (double) size->sound, seconds = count_seconds (&self->spec);
  double fair = fmin (FAIR_SOUND_BIT_RATE * seconds / 8, MOST_SOUND_SHARE * room);
  double wanted = fmax (fmax (SOUND_SHARE * room, fair), room - (double) size->pictures);
  gboolean is_pinned = self->knob <= LOWEST_QUANTIZER || self->knob >= HIGHEST_QUANTIZER;

  if (taken == 0 || (self->n_attempts == 1 ? taken <= wanted : !is_pinned))
    return taken;

  *bit_rate = (int) CLAMP (self->n_attempts == 1             ? wanted * 8 / seconds
                           : self->knob >= HIGHEST_QUANTIZER ? 0
                                                             : earlier * wanted / taken,
                           LEAST_SOUND_BIT_RATE, RP_SOUND_BIT_RATE);
  return self->n_attempts == 1 ? fmin (taken, *bit_rate * seconds / 8)
                               : taken * *bit_rate / earlier;
}

/* Where the pictures would take `wanted` bytes, by the line through the last two attempts. */
static double
guess_knob (const RpSizeSearch *self, double taken, double wanted)
{
  double usual = self->is_scaling ? SCALING_SLOPE : QUANTIZER_SLOPE;
  double seen = log2 (self->earlier_bytes / taken) / (self->knob - self->earlier_knob);
  double slope = isfinite (seen) ? CLAMP (seen, usual / 3, usual * 3) : usual;
  double knob = self->knob + log2 (taken / fmax (wanted, 1)) / slope;

  if (isfinite (self->high_enough - self->too_low)
      && !(knob > self->too_low && knob < self->high_enough))
    return (self->too_low + self->high_enough) / 2;
  return knob;
}

/* Takes the largest usual size at which the quantiser would not be poor, and returns that. */
static double
choose_size (RpSizeSearch *self, double quantizer)
{
  const double per_halving = SCALING_SLOPE / QUANTIZER_SLOPE;
  int earlier = get_side (self), side = get_full_side (self);

  for (guint i = 0; i < G_N_ELEMENTS (usual_sides); i++)
    if (quantizer + per_halving * log2 ((double) side / earlier) > POOR_QUANTIZER)
      side = MIN (side, usual_sides[i]);

  if (side != earlier)
    {
      set_side (self, side);
      forget_attempts (self);
    }
  return quantizer + per_halving * log2 ((double) side / earlier);
}

static void
turn_quantizer (RpSizeSearch *self, double quantizer)
{
  if (quantizer > POOR_QUANTIZER + 2
        ? self->high_enough == INFINITY
        : quantizer < POOR_QUANTIZER - 7 && self->n_attempts <= USUAL_ATTEMPTS)
    quantizer = choose_size (self, quantizer);

  self->knob = self->attempt.compression.quantizer =
    CLAMP (quantizer, LOWEST_QUANTIZER, HIGHEST_QUANTIZER);
}

static void
turn_scale (RpSizeSearch *self, double n_halvings)
{
  double full = get_full_side (self);
  double side = CLAMP (full / exp2 (n_halvings), fmin (LEAST_SCALED_SIDE, full), full);

  set_side (self, side);
  self->knob = log2 (full / side);
}

static double
get_fps (const RpSizeSearch *self, int frame_step)
{
  return (double) self->spec.fps_n / self->spec.fps_d / frame_step;
}

/* `excess` is how many times too large it is. Only whole steps keep the motion even, so they stop
 * short of the limit, and leave the rest to the picture's size. */
static int
choose_frame_step (const RpSizeSearch *self, double excess)
{
  double fair_excess = pow ((double) get_full_side (self) / POOR_GIF_SIDE, SCALING_SLOPE);
  int step = 1;

  while (step + 1 <= excess
         && get_fps (self, step + 1)
              >= (excess / step > fair_excess ? LEAST_GIF_FPS : FAIR_GIF_FPS))
    step++;
  return step;
}

/* The step changes again only if the picture's size has run out of room, at either end. Returns the
 * bytes that the pictures would take now, where the latest attempt's took `taken`. */
static double
plan_frames (RpSizeSearch *self, double taken, double room)
{
  int *step = &self->attempt.frame_step, earlier = *step;

  if (self->n_attempts == 1)
    *step = choose_frame_step (self, taken / fmax (room, 1));
  else if (*step > 1 && self->high_enough == 0)
    --*step;
  else if (self->best_size == 0 && get_side (self) <= LEAST_SCALED_SIDE
           && get_fps (self, *step + 1) >= LEAST_GIF_FPS)
    ++*step;

  if (*step != earlier)
    forget_attempts (self);
  return taken * earlier / *step;
}

/* Some encoders take only whole quantisers, and two neighbours may miss the mark on either side.
 * The picture's size is the finer knob then. */
static gboolean
is_between_steps (const RpSizeSearch *self)
{
  return !self->is_scaling && self->n_attempts > USUAL_ATTEMPTS
         && self->high_enough - self->too_low <= 1;
}

gboolean
rp_size_search_advance (RpSizeSearch *self, const RpEncodedSize *size)
{
  const RpAttempt latest = self->attempt;
  double limit = (double) self->spec.max_size, aim = AIM, room, knob;
  double taken = (double) size->pictures;
  gboolean fits = size->total <= self->spec.max_size;

  self->n_attempts++;
  if (fits)
    self->best_size = MAX (self->best_size, size->total);
  if (self->best_size > 0
      && (self->n_attempts == 1 || self->n_attempts >= MAX_ATTEMPTS
          || (double) self->best_size >= ENOUGH * limit))
    return FALSE;

  /* The first attempt may have had another encoder, and had more sound. */
  if (self->n_attempts > 1)
    *(fits ? &self->high_enough : &self->too_low) = self->knob;
  if (is_between_steps (self))
    {
      self->is_scaling = TRUE;
      self->attempt.compression.quantizer = self->too_low;
      turn_scale (self, log2 ((double) get_full_side (self) / get_side (self)) + FIRST_HALVINGS);
      forget_attempts (self);
      return TRUE;
    }

  if (self->best_size == 0 && self->n_attempts > USUAL_ATTEMPTS)
    aim = pow (AIM, self->n_attempts - USUAL_ATTEMPTS + 1);
  room = aim * limit - (double) (size->total - size->pictures - size->sound);
  room -= self->is_scaling ? (double) size->sound : plan_sound (self, size, room);

  if (self->spec.format == RP_VIDEO_GIF)
    taken = plan_frames (self, taken, room);

  knob = guess_knob (self, taken, room);
  self->earlier_knob = latest.frame_step == self->attempt.frame_step ? self->knob : NAN;
  self->earlier_bytes = taken;
  (self->is_scaling ? turn_scale : turn_quantizer) (self, knob);

  return latest.width != self->attempt.width || latest.height != self->attempt.height
         || latest.frame_step != self->attempt.frame_step
         || latest.compression.quantizer != self->attempt.compression.quantizer
         || latest.compression.sound_bit_rate != self->attempt.compression.sound_bit_rate;
}
