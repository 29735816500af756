#include "render/scene/rp-stages.h"

#include "model/replay/rp-edit-mark.h"

/* Real seconds. In mid-level, the speed can be too high to count along with. */
#define SHORTEST_BEAT 0.3

static void
find_countdown (RpStages *self, const RpChart *chart, guint start, double rate)
{
  const RpFloor *floor = &chart->floors[start];
  double beat = 60 / floor->bpm;

  if (start + 1 >= chart->n_floors || !rp_floor_is_reached (&floor[1]))
    return;

  self->n_ticks = chart->countdown_ticks;
  if (start == 0)
    {
      self->beat = 60 / chart->bpm;
      self->last_tick = floor[1].entry_time - floor->turn / 180 * beat;
      return;
    }

  self->beat = beat * exp2 (ceil (log2 (fmax (SHORTEST_BEAT * rate / beat, 1))));
  self->last_tick = floor[1].entry_time - self->beat;
}

/* Some presses kill at once. Otherwise the game waits until the planet is half a turn late, and no
 * less than twice the Counted window. */
static double
find_death (const RpSeries *series, const RpFloor *floor)
{
  const RpRun *run = series->analysis->run;
  const RpHitInfo *hit = &series->analysis->hits[run->n_hits - 1];
  double last = series->times[series->n_points - 1];
  gboolean needs_pure = rp_margin_limit_get_grade (run->meta.hit_margin_limit) == RP_GRADE_PURE;

  if (!hit->advanced && !hit->grid_move && !hit->first_tap
      && (hit->judgement == RP_JUDGEMENT_FAIL_OVERLOAD || needs_pure
          || ((floor->flags & RP_FLOOR_HOLD) && hit->judgement == RP_JUDGEMENT_TOO_EARLY)))
    return last;

  return fmax (last, floor[1].entry_time
                       + fmax (60 / floor->bpm,
                               2 * hit->windows.counted / 1000 * rp_series_get_rate (series)));
}

RpStages
rp_stages_find (const RpSeries *series, const RpPlanets *planets)
{
  const RpRun *run = series->analysis->run;
  const RpChart *chart = planets->chart;
  guint last = planets->floors[planets->n_landings - 1];
  RpStages self = { .end = INFINITY };

  if (series->n_points == 0 || series->insight != NULL)
    return self;

  find_countdown (&self, chart, planets->floors[0], rp_series_get_rate (series));
  self.end = series->times[series->n_points - 1];

  if (last + 1 == chart->n_floors)
    self.ending = RP_ENDING_FINISH;
  else if (run->meta.no_fail || rp_run_is_autoplay (run) || rp_run_is_edited (run)
           || !rp_floor_is_reached (&chart->floors[last + 1]))
    self.ending = RP_ENDING_STOP;
  else
    {
      self.ending = RP_ENDING_DEATH;
      self.end = find_death (series, &chart->floors[last]);
    }

  return self;
}
