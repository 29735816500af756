#include "render/scene/rp-entrance.h"

#include <math.h>

#define LONGEST_ANIMATION 0.5
/* Steps of this many degrees never line up. */
#define GOLDEN_ANGLE 137.508

/* What a floor that is wholly away has had done to it. */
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
  [RP_ANIMATION_ASSEMBLE] = { .fades = TRUE, .spin = 75, .scatter = 2 },
  [RP_ANIMATION_ASSEMBLE_FAR] = { .fades = TRUE, .spin = 75, .scatter = 5 },
  [RP_ANIMATION_DROP] = { .fades = TRUE, .rise = 4 },
  [RP_ANIMATION_RISE] = { .fades = TRUE, .rise = -4 },
};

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
rp_entrances_new (const RpChart *chart, GArray *effects)
{
  RpEntrance *entrances = g_new (RpEntrance, chart->n_floors);
  RpEffect running = { .animation = { .ahead = (float) (3 * 60 / chart->bpm),
                                      .behind = (float) (4 * 60 / chart->bpm) } };
  guint next = 0;

  for (guint i = 0; i < chart->n_floors; i++)
    {
      const RpFloor *floor = &chart->floors[i];
      RpEntrance *entrance = &entrances[i];
      const RpEffect *effect;

      while ((effect = rp_effects_next (effects, RP_EFFECT_ANIMATION, i, &next)))
        take_changes (&running, effect);

      *entrance =
        (RpEntrance){ -INFINITY, INFINITY, (float) CLAMP (60 / floor->bpm, 0.15, LONGEST_ANIMATION),
                      running.animation.appear, running.animation.disappear };

      if (entrance->appear != RP_ANIMATION_NONE && i > 0)
        entrance->start = (float) floor->entry_time - running.animation.ahead;
      if (entrance->disappear != RP_ANIMATION_NONE && i + 1 < chart->n_floors)
        entrance->end = (float) floor[1].entry_time + running.animation.behind + entrance->length;
    }

  return entrances;
}

static double
get_reach (RpAnimation animation)
{
  return animations[animation].scatter + fabs (animations[animation].rise)
         + (animation == RP_ANIMATION_EXTEND);
}

double
rp_entrance_get_reach (const RpEntrance *self)
{
  return fmax (get_reach (self->appear), get_reach (self->disappear));
}

void
rp_entrance_apply (const RpEntrance *self, const RpChart *chart, double time, RpTile *tile)
{
  const RpFloor *floor = &chart->floors[tile->floor];
  gboolean is_coming = time - self->start < self->end - time;
  double shown = (is_coming ? time - self->start : self->end - time) / self->length;
  RpAnimation animation = is_coming ? self->appear : self->disappear;
  double away = (1 - shown) * (1 - shown);

  if (shown >= 1)
    return;

  tile->opacity *= shown <= 0 ? 0 : animations[animation].fades ? 1 - away : 1;
  tile->rotation += away * animations[animation].spin;
  tile->centre =
    rp_vector_step (tile->centre, tile->floor * GOLDEN_ANGLE, away * animations[animation].scatter);
  tile->centre.y += away * animations[animation].rise;

  if (animations[animation].shrinks)
    tile->scale = rp_vector_mix (tile->scale, (RpVector){ 0, 0 }, away);

  if (animation == RP_ANIMATION_EXTEND)
    tile->centre =
      rp_vector_step (tile->centre, is_coming ? floor[-1].direction + 180 : floor->direction, away);
}
