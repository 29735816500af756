#include "render/scene/rp-emitter.h"

#include "render/scene/rp-noise.h"
#include "util/rp-bisect.h"
#include "util/rp-macros.h"

/* A tween of the speed or the rate is followed in this many steps. */
#define N_STEPS 8
/* No clock or count may outgrow the whole numbers that a double holds. */
#define FASTEST 1000
#define LATEST 1e6

/* A time in which the emitter's clock and its births go at an even pace. Once `most` particles are
 * out, births pause until `period` has passed. */
typedef struct
{
  double time;
  double clock;
  double speed;
  double n_before; /* particles born earlier */
  double n_cleared;
  double n_at_once;
  double rate;
  double most;
  double period;
  double started; /* on its clock; minus infinity if it is stopped */
  double length;  /* how long it goes on emitting */
} Stretch;

struct _RpEmitter
{
  GArray *stretches;
  double longest_life;
};

typedef struct
{
  double time;
  RpProperty property;
  double value;
} Moment;

static const RpProperty paces[] = {
  RP_PROPERTY_PLAY_MODE,     RP_PROPERTY_BURST,         RP_PROPERTY_SIMULATION_SPEED,
  RP_PROPERTY_EMISSION_RATE, RP_PROPERTY_MAX_PARTICLES, RP_PROPERTY_LIFETIME,
  RP_PROPERTY_LIFETIME + 1,
};

guint64
rp_emitter_count_changes (const RpActor *actor)
{
  guint64 count = 0;

  for (guint i = 0; i < G_N_ELEMENTS (paces); i++)
    if (rp_tweens_list (actor->tweens, paces[i]) != NULL)
      count += (guint64) rp_tweens_list (actor->tweens, paces[i])->len * N_STEPS;

  return count;
}

RP_DEFINE_COMPARE (compare_moments, Moment, time, 1)

static GArray *
list_moments (const RpActor *actor)
{
  GArray *moments = g_array_new (FALSE, FALSE, sizeof (Moment));
  Moment first = { 0, RP_PROPERTY_PLAY_MODE,
                   actor->values[RP_PROPERTY_AUTO_PLAY] != 0 ? RP_PLAY_START : RP_PLAY_STOP };

  g_array_append_val (moments, first);
  for (guint i = 0; i < G_N_ELEMENTS (paces); i++)
    {
      GArray *tweens = rp_tweens_list (actor->tweens, paces[i]);

      for (guint j = 0; tweens != NULL && j < tweens->len; j++)
        {
          const RpTween *tween = &g_array_index (tweens, RpTween, j);

          for (guint step = 0; step <= (tween->duration > 0 ? N_STEPS : 0); step++)
            {
              double time = tween->time + (double) tween->duration * step / N_STEPS;
              Moment moment = { CLAMP (time, 0, LATEST), paces[i], tween->goal };

              g_array_append_val (moments, moment);
            }
        }
    }

  g_array_sort (moments, compare_moments);
  return moments;
}

static double
get_clock (const Stretch *stretch, double time)
{
  return stretch->clock + (fmin (time, LATEST) - stretch->time) * stretch->speed;
}

static double
count_born (const Stretch *stretch, double clock)
{
  double emitting = fmin (clock - stretch->clock, stretch->length);
  double n_periods = floor (emitting / stretch->period);

  return stretch->n_before + stretch->n_at_once + n_periods * stretch->most
         + fmin (stretch->most, (emitting - n_periods * stretch->period) * stretch->rate);
}

static double
get_mean (const RpActor *actor, RpProperty property, double time)
{
  RpVector range = rp_actor_get_pair (actor, property, time);

  return fmax ((range.x + range.y) / 2, 0);
}

static Stretch
begin_stretch (const RpActor *actor, const Stretch *before, const Moment *moment)
{
  double time = moment->time, clock = get_clock (before, time);
  double speed = rp_actor_get (actor, RP_PROPERTY_SIMULATION_SPEED, time);
  double most = rp_actor_get (actor, RP_PROPERTY_MAX_PARTICLES, time);
  double duration = rp_actor_has (actor, RP_PROPERTY_LOOPS, time)
                      ? G_MAXDOUBLE
                      : rp_actor_get (actor, RP_PROPERTY_PLAY_DURATION, time);
  Stretch self = { .time = time,
                   .clock = clock,
                   .speed = CLAMP (speed, 0, FASTEST),
                   .n_before = count_born (before, clock),
                   .n_cleared = before->n_cleared,
                   .rate = get_mean (actor, RP_PROPERTY_EMISSION_RATE, time),
                   .most = CLAMP (most, 0, RP_MAX_PARTICLES),
                   .started = before->started,
                   .period = 1 };

  if (moment->property == RP_PROPERTY_BURST)
    self.n_at_once = CLAMP (moment->value, 0, self.most);
  else if (moment->property == RP_PROPERTY_PLAY_MODE && moment->value != RP_PLAY_START)
    self.started = -INFINITY;
  else if (moment->property == RP_PROPERTY_PLAY_MODE && clock >= self.started + duration)
    self.started = clock;

  if (moment->property == RP_PROPERTY_PLAY_MODE && moment->value == RP_PLAY_CLEAR)
    self.n_cleared = self.n_before;

  if (self.rate > 0 && self.most > 0)
    {
      self.length = fmax (self.started + duration - clock, 0);
      self.period = fmax (fmin (self.most / self.rate, G_MAXFLOAT),
                          get_mean (actor, RP_PROPERTY_LIFETIME, time));
    }

  return self;
}

RpEmitter *
rp_emitter_new (const RpActor *actor)
{
  g_autoptr (GArray) moments = list_moments (actor);
  RpEmitter *self = g_new0 (RpEmitter, 1);
  Stretch stretch = { .started = -INFINITY, .period = 1 };

  self->stretches = g_array_sized_new (FALSE, FALSE, sizeof (Stretch), moments->len);
  for (guint i = 0; i < moments->len; i++)
    {
      const Moment *moment = &g_array_index (moments, Moment, i);
      RpVector lifetime = rp_actor_get_pair (actor, RP_PROPERTY_LIFETIME, moment->time);

      stretch = begin_stretch (actor, &stretch, moment);
      g_array_append_val (self->stretches, stretch);
      self->longest_life = fmax (self->longest_life, fmax (lifetime.x, lifetime.y));
    }

  return self;
}

void
rp_emitter_free (RpEmitter *self)
{
  g_array_unref (self->stretches);
  g_free (self);
}

/* The last stretch whose member at `offset` is below `value`, or else the first. */
static const Stretch *
find_stretch (const RpEmitter *self, gsize offset, double value)
{
  guint n_below =
    rp_bisect (self->stretches->data, self->stretches->len, sizeof (Stretch), offset, value);

  return &g_array_index (self->stretches, Stretch, MAX (n_below, 1) - 1);
}

/* How far the emitter's clock has run in the stretch when that particle is born. */
static double
get_delay (const Stretch *stretch, double number)
{
  double place = number - stretch->n_before - stretch->n_at_once;
  double n_periods;

  if (place <= 0 || stretch->length == 0)
    return 0;

  n_periods = ceil (place / stretch->most) - 1;
  return n_periods * stretch->period + (place - n_periods * stretch->most) / stretch->rate;
}

static RpColour
sample_stops (const RpRamp *ramp, gboolean is_alpha, double place)
{
  guint next = 0;

  while (next + 1 < ramp->n_stops[is_alpha] && ramp->stops[is_alpha][next].place < place)
    next++;

  guint last = MAX (next, 1) - 1;

  return rp_colour_mix (
    rp_colour_unpack (ramp->stops[is_alpha][last].colour),
    rp_colour_unpack (ramp->stops[is_alpha][next].colour),
    rp_ease_apply ((RpEase){ 0 }, place - ramp->stops[is_alpha][last].place,
                   ramp->stops[is_alpha][next].place - ramp->stops[is_alpha][last].place));
}

/* A particle being worked out. Each of its random values is the next of its own series. */
typedef struct
{
  const RpActor *actor;
  const RpEffects *effects;
  double birth;
  guint64 seed;
  guint n_drawn;
} Draw;

static double
draw_share (Draw *draw)
{
  return rp_noise (draw->seed, draw->n_drawn++);
}

/* From between two properties. */
static double
draw_between (Draw *draw, RpProperty low, RpProperty high)
{
  double from = rp_actor_get (draw->actor, low, draw->birth);

  return from + (rp_actor_get (draw->actor, high, draw->birth) - from) * draw_share (draw);
}

static double
draw_value (Draw *draw, RpProperty range)
{
  return draw_between (draw, range, range + 1);
}

static RpColour
draw_colour (Draw *draw, RpProperty property, double time, double place)
{
  const RpGradient *gradient = &g_array_index (draw->effects->gradients, RpGradient,
                                               (guint) rp_actor_get (draw->actor, property, time));
  double share = draw_share (draw);
  RpColour colours[2];

  for (guint i = 0; i < 2; i++)
    {
      colours[i] = sample_stops (&gradient->ramps[i], FALSE, gradient->is_random ? share : place);
      colours[i].alpha =
        sample_stops (&gradient->ramps[i], TRUE, gradient->is_random ? share : place).alpha;
    }

  return rp_colour_mix (colours[0], colours[1], share);
}

static RpVector
draw_start (Draw *draw)
{
  double first = draw_share (draw), second = draw_share (draw);

  if (!rp_actor_has (draw->actor, RP_PROPERTY_IN_CIRCLE, draw->birth))
    return (RpVector){ first - 0.5, second - 0.5 };

  return rp_vector_step (
    (RpVector){ 0, 0 }, first * rp_actor_get (draw->actor, RP_PROPERTY_ARC, draw->birth),
    sqrt (second) * rp_actor_get (draw->actor, RP_PROPERTY_RADIUS, draw->birth));
}

/* `life` is the share of its life that has passed, and `play` that of the emitter's at its birth.
 */
static RpParticle
draw_particle (Draw *draw, double time, double age, double life, double play)
{
  RpVector drags = rp_actor_get_pair (draw->actor, RP_PROPERTY_DRAG, time);
  RpVector sizes = rp_actor_get_pair (draw->actor, RP_PROPERTY_LIFE_SIZE, time);
  RpVector n_cells = rp_actor_get_pair (draw->actor, RP_PROPERTY_CELLS, time);
  double drag = drags.x + (drags.y - drags.x) * life / 2; /* its mean so far */
  double travel = drag > 0 ? -expm1 (-drag * age) / drag : age;
  RpParticle self = { .birth = draw->birth,
                      .start = draw_start (draw),
                      .n_cells = { fmax (floor (n_cells.x), 1), fmax (floor (n_cells.y), 1) } };

  self.way.x = travel * draw_between (draw, RP_PROPERTY_VELOCITY, RP_PROPERTY_VELOCITY + 2);
  self.way.y = travel * draw_between (draw, RP_PROPERTY_VELOCITY + 1, RP_PROPERTY_VELOCITY + 3);
  self.rotation = draw_value (draw, RP_PROPERTY_START_ROTATION);
  self.rotation += age * draw_value (draw, RP_PROPERTY_SPIN);
  self.size = draw_value (draw, RP_PROPERTY_PARTICLE_SIZE) * (sizes.x + (sizes.y - sizes.x) * life);
  self.cell.x = floor (draw_share (draw) * self.n_cells.x);
  self.cell.y = floor (draw_share (draw) * self.n_cells.y);
  self.colour = draw_colour (draw, RP_PROPERTY_START_GRADIENT, draw->birth, play);
  self.colour =
    rp_colour_multiply (self.colour, draw_colour (draw, RP_PROPERTY_LIFE_GRADIENT, time, life));
  return self;
}

gboolean
rp_emitter_visit (const RpActor *actor, const RpEffects *effects, double time, guint *budget,
                  RpParticleFunc visit, gpointer user_data)
{
  const RpEmitter *self = actor->emitter;
  const Stretch *now = find_stretch (self, offsetof (Stretch, time), nextafter (time, INFINITY));
  double clock = get_clock (now, time);
  double duration = fmax (actor->values[RP_PROPERTY_PLAY_DURATION], 1e-3);
  /* As in the game, emitters without a seed differ from each other. */
  guint64 seed = actor->values[RP_PROPERTY_SEED] != 0
                   ? (guint64) (gint64) actor->values[RP_PROPERTY_SEED]
                   : ~(guint64) actor->decoration->first_value;
  guint n_alive = 0;

  for (guint64 number = (guint64) count_born (now, clock);
       (double) number > now->n_cleared && n_alive < now->most; number--, --*budget)
    {
      const Stretch *stretch = find_stretch (self, offsetof (Stretch, n_before), (double) number);
      double delay = get_delay (stretch, (double) number);
      double age = fmax (clock - stretch->clock - delay, 0);
      Draw draw = { actor, effects,
                    stretch->time + (stretch->speed > 0 ? delay / stretch->speed : 0),
                    seed << 32 ^ number, 0 };
      double lifetime = draw_value (&draw, RP_PROPERTY_LIFETIME);

      if (age >= self->longest_life)
        break;
      if (*budget == 0)
        return FALSE;

      if (age < lifetime)
        {
          RpParticle particle = draw_particle (
            &draw, time, age, age / lifetime,
            fmod (stretch->clock + delay - fmax (stretch->started, 0), duration) / duration);

          visit (&particle, user_data);
          n_alive++;
        }
    }

  return n_alive < RP_MAX_PARTICLES;
}
