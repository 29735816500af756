#include "render/scene/rp-entrance.h"

#include "render/scene/rp-noise.h"

#define LONGEST_ANIMATION 0.5 /* real seconds */
#define SCATTER_DEGREES 75
/* Times are single floats here, so closer ones count as the same. */
#define INSTANT 2e-4

/* What a floor that is wholly away has had done to it. Lengths are in the game's units. */
static const struct
{
  gboolean fades;
  gboolean shrinks;
  double spin;
  double scatter;
  double rise;
} animations[RP_ANIMATION_UNCHANGED] = {
  [RP_ANIMATION_FADE] = { .fades = TRUE },
  [RP_ANIMATION_GROW] = { .shrinks = TRUE },
  [RP_ANIMATION_GROW_SPIN] = { .shrinks = TRUE, .spin = -180 },
  [RP_ANIMATION_EXTEND] = { .shrinks = TRUE },
  [RP_ANIMATION_ASSEMBLE] = { .scatter = 4 },
  [RP_ANIMATION_ASSEMBLE_FAR] = { .scatter = 8 },
  [RP_ANIMATION_DROP] = { .shrinks = TRUE, .rise = 8 },
  [RP_ANIMATION_RISE] = { .shrinks = TRUE, .rise = -8 },
};

typedef struct
{
  double time;
  double duration;
  double goal;
  RpEase ease;
  guint floor;
  gboolean is_relative;
} Step;

static void
take_changes (RpEffect *running, const RpEffect *effect)
{
  if (effect->animation.appear != RP_ANIMATION_UNCHANGED)
    running->animation.appear = effect->animation.appear;
  if (effect->animation.disappear != RP_ANIMATION_UNCHANGED)
    running->animation.disappear = effect->animation.disappear;
  if (!isnan (effect->animation.ahead))
    running->animation.ahead = effect->animation.ahead;
  if (!isnan (effect->animation.behind))
    running->animation.behind = effect->animation.behind;
}

RpEntrance *
rp_entrances_new (const RpChart *chart, const RpEffects *effects)
{
  RpEntrance *entrances = g_new (RpEntrance, chart->n_floors);
  RpEffect running = { .animation = { .ahead = (float) (3 * 60 / chart->bpm),
                                      .behind = (float) (4 * 60 / chart->bpm) } };
  guint next = 0;

  for (guint i = 0; i < chart->n_floors; i++)
    {
      const RpFloor *floor = &chart->floors[i];
      const RpEffect *effect;
      RpEntrance *entrance = &entrances[i];

      while ((effect = rp_effects_next (effects->timeline, RP_EFFECT_ANIMATION, i, &next)))
        take_changes (&running, effect);

      *entrance = (RpEntrance){
        .arrival = -INFINITY,
        .departure = INFINITY,
        .length = (float) fmin (30 / floor->bpm, LONGEST_ANIMATION * chart->pitch / 100),
        .ahead = running.animation.ahead,
        .unit = (float) effects->unit,
        .appear = i > 0 ? running.animation.appear : RP_ANIMATION_NONE,
        .disappear = i + 1 < chart->n_floors ? running.animation.disappear : RP_ANIMATION_NONE,
      };

      if (entrance->appear != RP_ANIMATION_NONE)
        entrance->arrival =
          (float) (floor->entry_time
                   - entrance->ahead * (animations[entrance->appear].rise != 0 ? 2.0 : 1.0));
      if (entrance->disappear != RP_ANIMATION_NONE)
        entrance->departure = (float) floor[1].entry_time + running.animation.behind;
    }

  return entrances;
}

/* The floor that it extends from or retracts into. */
static const RpFloor *
get_neighbour (RpAnimation animation, const RpFloor *floor, gboolean is_leaving)
{
  return animation != RP_ANIMATION_EXTEND ? floor : is_leaving ? floor + 1 : floor - 1;
}

double
rp_entrance_get_reach (const RpEntrance *self, const RpFloor *floor)
{
  double reach = 0;

  for (int is_leaving = FALSE; is_leaving <= TRUE; is_leaving++)
    {
      RpAnimation animation = is_leaving ? self->disappear : self->appear;
      const RpFloor *neighbour = get_neighbour (animation, floor, is_leaving);

      reach += (animations[animation].scatter + fabs (animations[animation].rise)) * self->unit
               + fabs (neighbour->x - floor->x) + fabs (neighbour->y - floor->y);
    }

  return reach;
}

RpInterval
rp_entrance_get_lifetime (const RpEntrance *self, RpInterval opaque, RpInterval sized)
{
  RpInterval lifetime = { -INFINITY, INFINITY };
  float last_shown = (animations[self->disappear].fades ? opaque : sized).high;

  if (animations[self->appear].fades || animations[self->appear].shrinks)
    lifetime.low = fminf (self->arrival, (animations[self->appear].fades ? opaque : sized).low);
  if ((animations[self->disappear].fades || animations[self->disappear].shrinks)
      && fmaxf (fmaxf (last_shown, self->arrival), 0) + 2 * INSTANT < self->departure)
    lifetime.high = self->departure + self->length;

  return lifetime;
}

/* The property's value while the floor is away, or NaN if the animation leaves it alone. */
static double
get_away_value (const RpEntrance *self, const RpChart *chart, guint index, RpMove move,
                gboolean is_leaving)
{
  RpAnimation animation = is_leaving ? self->disappear : self->appear;
  const RpFloor *floor = &chart->floors[index];
  const RpFloor *neighbour = get_neighbour (animation, floor, is_leaving);
  double scatter = animations[animation].scatter;
  double chance = scatter > 0 ? 2 * rp_noise (index, 2 * move + is_leaving) - 1 : 0;

  switch (move)
    {
    case RP_MOVE_X:
    case RP_MOVE_Y:
      if (is_leaving && scatter == 0 && neighbour == floor)
        return NAN;
      return move == RP_MOVE_X ? neighbour->x - floor->x + chance * scatter * self->unit
                               : neighbour->y - floor->y
                                   + (chance * scatter + animations[animation].rise) * self->unit;
    case RP_MOVE_ROTATION:
      return scatter > 0                       ? chance * SCATTER_DEGREES
             : animations[animation].spin != 0 ? animations[animation].spin
                                               : NAN;
    case RP_MOVE_OPACITY:
      return animations[animation].fades ? 0 : NAN;
    default:
      return animations[animation].shrinks ? 0 : NAN;
    }
}

static Step
make_step (const RpEntrance *self, guint floor, RpMove move, gboolean is_leaving)
{
  RpAnimation animation = is_leaving ? self->disappear : self->appear;
  gboolean is_size = move == RP_MOVE_SCALE_X || move == RP_MOVE_SCALE_Y;
  Step step = { .time = is_leaving ? self->departure : self->arrival,
                .duration = self->length,
                .ease = { RP_CURVE_SINE, FALSE, TRUE },
                .floor = floor };

  if (animations[animation].rise != 0)
    step.duration = is_size ? self->ahead / 8 : self->ahead;
  if (is_size && animation != RP_ANIMATION_EXTEND)
    step.ease.curve = RP_CURVE_QUAD;
  else if (move == RP_MOVE_OPACITY || animations[animation].rise != 0)
    step.ease.curve = RP_CURVE_LINEAR;

  return step;
}

/* The game starts no animation before its clock does. What starts together runs in floor order. */
static void
insert_step (Step *steps, guint *n_steps, Step step)
{
  guint place = (*n_steps)++;

  for (; place > 0
         && steps[place - 1].time
              > fmax (step.time, 0) + (steps[place - 1].floor <= step.floor ? INSTANT : -INSTANT);
       place--)
    steps[place] = steps[place - 1];
  steps[place] = step;
}

double
rp_entrance_get_value (const RpEntrance *self, const RpChart *chart, guint floor, RpMove move,
                       const RpEffect *const moves[2], double time)
{
  const RpFloor *laid_out = &chart->floors[floor];
  double goal = move == RP_MOVE_OPACITY   ? laid_out->opacity
                : move >= RP_MOVE_SCALE_X ? laid_out->scale
                                          : 0;
  double from = goal;
  Step steps[4];
  guint n_steps = 0;

  for (guint i = 0; i < 2; i++)
    if (moves[i] != NULL)
      steps[n_steps++] = (Step){ moves[i]->time, moves[i]->duration, moves[i]->move[move],
                                 moves[i]->ease, moves[i]->floor,    FALSE };

  for (int is_leaving = FALSE; is_leaving <= TRUE; is_leaving++)
    {
      gboolean is_due = is_leaving ? time >= self->departure : self->appear != RP_ANIMATION_NONE;
      double away = is_due ? get_away_value (self, chart, floor, move, is_leaving) : NAN;
      Step step;

      if (isnan (away))
        continue;

      step = make_step (self, floor, move, is_leaving);
      step.goal = is_leaving ? away : move >= RP_MOVE_SCALE_X;
      step.is_relative = is_leaving && move <= RP_MOVE_Y;
      if (!is_leaving)
        goal = away;
      if (time >= step.time)
        insert_step (steps, &n_steps, step);
    }

  if (n_steps == 0)
    return goal;

  for (guint i = 0; i < n_steps; i++)
    {
      from = goal;
      goal = steps[i].goal + (steps[i].is_relative ? from : 0);
    }

  return from
         + (goal - from)
             * rp_ease_apply (steps[n_steps - 1].ease, time - steps[n_steps - 1].time,
                              steps[n_steps - 1].duration);
}
