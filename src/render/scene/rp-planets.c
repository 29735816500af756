#include "render/scene/rp-planets.h"

#include <math.h>

static void
assign_roles (RpPlanets *self)
{
  RpPlanet pivot = RP_PLANET_FIRE, next = RP_PLANET_ICE, third = RP_PLANET_GREEN;

  for (guint i = 0; i < self->chart->n_floors; i++)
    {
      gboolean has_three = (self->chart->floors[i].flags & RP_FLOOR_THREE_PLANETS) != 0;
      guint8 *roles = self->roles[i];

      /* The green one is the one that leaves. */
      roles[0] = !has_three && pivot == RP_PLANET_GREEN ? third : pivot;
      roles[1] = !has_three && next == RP_PLANET_GREEN ? third : next;
      roles[2] = has_three ? third : RP_PLANET_GREEN;

      pivot = roles[1];
      next = roles[has_three ? 2 : 0];
      third = roles[has_three ? 0 : 2];
    }
}

static void
add_landing (RpPlanets *self, double time, gint32 floor)
{
  self->times[self->n_landings] =
    self->n_landings > 0 ? fmax (time, self->times[self->n_landings - 1]) : time;
  self->floors[self->n_landings++] = CLAMP (floor, 0, (gint32) self->chart->n_floors - 1);
}

RpPlanets *
rp_planets_new (const RpSeries *series, const RpChart *chart, const RpTrack *track,
                const RpTweens *sweeps)
{
  const RpRun *run = series->analysis->run;
  RpPlanets *self = g_new (RpPlanets, 1);

  *self = (RpPlanets){ chart,
                       track,
                       sweeps,
                       0,
                       g_new0 (double, run->n_hits + 1),
                       g_new0 (guint, run->n_hits + 1),
                       g_malloc_n (chart->n_floors, sizeof *self->roles) };
  assign_roles (self);

  add_landing (self, -INFINITY, run->n_hits > 0 ? run->hits[0].floor : run->meta.start_floor);
  for (guint i = 0; i < run->n_hits; i++)
    if (series->analysis->hits[i].advanced)
      add_landing (self, series->times[series->point_of_hit[i]],
                   i + 1 < run->n_hits ? run->hits[i + 1].floor : rp_run_get_end_floor (run));

  return self;
}

void
rp_planets_free (RpPlanets *self)
{
  g_free (self->times);
  g_free (self->floors);
  g_free (self->roles);
  g_free (self);
}

guint
rp_planets_find_landing (const RpPlanets *self, double time)
{
  return rp_times_count_until (self->times + 1, self->n_landings - 1, time);
}

RpVector
rp_planets_get_foothold (const RpPlanets *self, guint floor, double time)
{
  const RpFloor *at = &self->chart->floors[floor];

  return at->flags & RP_FLOOR_PLANETS_STICK ? rp_track_locate (self->track, floor, fmax (time, 0))
                                            : (RpVector){ at->x, at->y };
}

RpVector
rp_planets_get_glide (const RpPlanets *self, guint floor, double time)
{
  const RpFloor *at = &self->chart->floors[floor];
  RpVector from, to;

  if (!(at->flags & RP_FLOOR_HOLD) || floor + 1 == self->chart->n_floors)
    return (RpVector){ 0, 0 };

  from =
    rp_vector_step (rp_planets_get_foothold (self, floor, time), at->direction, at[1].radius_scale);
  to = rp_planets_get_foothold (self, floor + 1, time);

  return rp_vector_mix (
    (RpVector){ 0, 0 }, (RpVector){ to.x - from.x, to.y - from.y },
    rp_ease_apply ((RpEase){ 0 }, time - at->entry_time, at[1].entry_time - at->entry_time));
}

/* The time at which a planet of even speed would be where the chart's eased one is. */
static double
ease_sweep (const RpPlanets *self, guint floor, double time)
{
  const RpFloor *at = &self->chart->floors[floor];
  RpEase ease =
    rp_ease_unpack ((guint) rp_tweens_get (self->sweeps, RP_PROPERTY_SWEEP_EASE, floor, 0));
  double length, part, share;

  if (ease.curve == RP_CURVE_LINEAR || !(time > at->entry_time && time < at[1].entry_time))
    return time;

  length = (at[1].entry_time - at->entry_time)
           / fmax (rp_tweens_get (self->sweeps, RP_PROPERTY_SWEEP_PARTS, floor, 1), 1);
  share = modf ((time - at->entry_time) / length, &part);

  if (fmod (part, 2) == 0 || rp_tweens_get (self->sweeps, RP_PROPERTY_SWEEP_REPEATS, floor, 0) != 0)
    share = rp_ease_apply (ease, share, 1);
  else
    share = 1 - rp_ease_apply (ease, 1 - share, 1);

  return at->entry_time + (part + share) * length;
}

/* The degrees that the orbiting planet has still to go. A Pause is filled with whole turns, so that
 * the planet does not jump as it begins. */
static double
get_remaining_sweep (const RpPlanets *self, guint floor, double time)
{
  const RpFloor *at = &self->chart->floors[floor];
  double speed = 3 * at->bpm;
  double length;

  if (floor + 1 == self->chart->n_floors || !rp_floor_is_reached (&at[1]))
    return 180 - speed * (time - at->entry_time);

  length = at[1].entry_time - at->entry_time;
  if ((at->flags & (RP_FLOOR_PAUSE | RP_FLOOR_FREE_ROAM)) && length > 0)
    speed = (at->turn + 360 * round ((speed * length - at->turn) / 360)) / length;
  else if (floor > 0 && length > 0 && at->turn > 0) /* The same, unless the chart is retimed. */
    speed = (at->turn + 360.0 * at->hold_turns) / length;

  return speed * (at[1].entry_time - ease_sweep (self, floor, time));
}

RpPose
rp_planets_get_pose (const RpPlanets *self, guint floor, double time)
{
  const RpFloor *at = &self->chart->floors[floor];
  const guint8 *roles = self->roles[floor];
  double radius = at[floor + 1 < self->chart->n_floors].radius_scale;
  double direction =
    at->direction + rp_floor_get_spin (at) * get_remaining_sweep (self, floor, time);
  RpVector pivot = rp_vector_add (rp_planets_get_foothold (self, floor, time),
                                  rp_planets_get_glide (self, floor, time));
  RpPose pose = { .floor = floor, .n_planets = at->flags & RP_FLOOR_THREE_PLANETS ? 3 : 2 };

  pose.places[roles[0]] = pivot;
  pose.places[roles[1]] = rp_vector_step (pivot, direction, radius);
  pose.places[roles[2]] = rp_vector_step (pivot, direction + rp_floor_get_spin (at) * 60, radius);
  return pose;
}
